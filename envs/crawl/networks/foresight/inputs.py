"""The inputs of the two foresight networks, in order. docs/crawl-training.md explains them."""

from genomes.jit import numbered

FACTORY_FORESEES = numbered(
    *("habit", "doom", "near_doom", "progress_in_danger", "jump_to_spare", "rescue", "convoy", "idle_worker"),
    *("income", "relief", "prospecting", "awaited_gift", "starvation", "last_mine", "lean_end"),
    *("guarding", "surplus", "arming", "plunder", "hunt_lead", "hunt_in_want", "risky_chase", "scouting"),
    *("unguarded_quarry", "late_hunt", "late_investment", "late_income"),
    *("won_ram", "doubtful_ram", "outbid_ram", "lost_ram", "passing"),
    *("won_hit", "doubtful_hit", "lost_hit", "risky_meeting", "risky_ambush"),
)
CREW_FORESEES = numbered(
    *("doom", "escape", "relief", "salvage", "new_mine", "crowding"),
    *("hit", "flight", "convoy", "scouting", "homecoming"),
)
