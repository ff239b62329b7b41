"""The inputs of the two foresight networks, in order. docs/crawl-training.md explains them."""

from genomes.jit import numbered

FACTORY_FORESEES = numbered(
    *("habit", "doom", "near_doom", "progress_in_danger", "jump_to_spare", "rescue", "convoy", "idle_worker"),
    *("income", "relief", "prospecting", "awaited_gift", "starvation", "last_mine", "lean_end"),
    *("guarding", "surplus", "arming", "plunder", "hunt_lead", "hunt_in_want", "risky_chase", "scouting"),
    *("unguarded_quarry", "late_hunt", "late_investment", "late_income"),
    *("won_ram", "doubtful_ram", "outbid_ram", "lost_ram", "passing"),
    *("won_hit", "doubtful_hit", "lost_hit", "risky_meeting", "risky_ambush"),
    # Since version 3:
    *("needless_convoy", "stalling", "haul", "second_mine", "long_lease", "lookout", "forage"),
    *("arming_to_hunt", "guard_after_contact", "invaded", "short_stay", "bluff"),
    *("ripe_hunt", "persistence", "committed", "hunt_nearness", "hunt_when_richer", "hunt_in_danger"),
    *("hasty_ram", "hasty_contact", "expected_hit", "vain_passing", "trap", "feint"),
    *("exposure", "walled_in", "dead_end", "first_jump"),
)
CREW_FORESEES = numbered(
    *("doom", "escape", "relief", "salvage", "new_mine", "crowding"),
    *("hit", "flight", "convoy", "scouting", "homecoming"),
    # Since version 3:
    *("spare_node", "looking_out", "needless_plough"),
)
