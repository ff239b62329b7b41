"""Where a run may start: a liking for each option, foresight that knows good from bad, and all else at random.

A case that comes up in one game of fifty teaches evolution little, and from a wrong sign it is never tried again.
These weights are rounded from trial runs. From others, a population often settles for farming alone.
"""

import numpy as np

from envs.crawl.networks.layout import NAMES
from genomes.network import Networks

SPREAD = 0.05  # of the weights that have no instinct
LIKINGS = {  # the outputs' biases
    "factory": {"wait": -0.21, "climb": -0.96, "advance": 4.2, "walk": -0.77, "escort": -2.2, "follow": -1.86}
    | {"explore": 0.27, "crystal": 0.95, "node": -1.34, "mine": 0.77, "search": -0.78, "chase": 0.47, "crush": -1.52}
    | {"evade": -0.6, "dodge": 1.37, "transfer": -1.37, "harvest": -0.55, "build scout": -0.59, "build worker": -0.82}
    | {"build miner": -0.61},
    "scout": {"wait": -0.86, "advance": 0.29, "follow": 0.43, "explore": -0.2, "crystal": 0.84, "mine": 1.18}
    | {"search": -0.49, "evade": 0.83, "dodge": -1.98, "transfer": 0.02, "deliver": -1.04},
    "worker": {"wait": -0.43, "advance": -0.13, "follow": 0.06, "crystal": 0.23, "mine": -1.51, "search": -0.97}
    | {"crush": -1.0, "evade": -0.65, "dodge": -1.07, "transfer": 0.96, "deliver": 0.28, "plough": 0.1},
    "miner": {"wait": -0.97, "advance": 1.84, "follow": -0.91, "crystal": 1.49, "node": 0.05, "mine": -1.13}
    | {"search": -0.67, "crush": -0.92, "evade": -0.11, "dodge": 0.32, "transfer": -1.08, "deliver": -0.68},
}
PROSPECTS = {  # foresight's weights
    "factory foresight": {"habit": 0.5, "doom": -1.02, "near_doom": -0.17, "progress_in_danger": 0.36}
    | {"jump_to_spare": -0.29, "rescue": 1.32, "convoy": 2.22, "idle_worker": -0.7, "income": 2.13, "relief": 0.98}
    | {"prospecting": -0.35, "awaited_gift": -0.81, "starvation": -0.32, "last_mine": -0.92, "lean_end": -1.86}
    | {"guarding": -1.48, "surplus": 1.7, "arming": 0.59, "plunder": -0.51, "hunt_lead": 2.65, "hunt_in_want": -0.02}
    | {"risky_chase": -0.92, "scouting": 1.62, "unguarded_quarry": -0.36, "late_hunt": 0.54, "late_investment": -0.48}
    | {"late_income": 0.61, "won_ram": 0.93, "doubtful_ram": -0.31, "outbid_ram": -1.43, "lost_ram": -2.45}
    | {"passing": -0.07, "won_hit": 0.83, "doubtful_hit": -2.32, "lost_hit": -3.23, "risky_meeting": -1.44}
    | {"risky_ambush": -1.0, "needless_convoy": -1.44, "stalling": 0.18, "haul": 0.9, "second_mine": -0.42}
    | {"long_lease": -0.21, "lookout": 0.22, "forage": 1.48, "arming_to_hunt": 1.35, "guard_after_contact": -0.16}
    | {"invaded": 0.7, "short_stay": -1.39, "bluff": -0.03, "ripe_hunt": 0.77, "persistence": 0.56, "committed": 0.26}
    | {"hunt_nearness": 0.41, "hunt_when_richer": -1.42, "hunt_in_danger": 0.16, "hasty_ram": -0.89}
    | {"hasty_contact": 0.39, "expected_hit": -0.79, "vain_passing": -0.88, "trap": 1.51, "feint": 0.35}
    | {"exposure": -1.18, "walled_in": -1.07, "dead_end": -0.96, "first_jump": -0.32},
    "crew foresight": {"doom": -0.69, "escape": -0.51, "relief": 0.68, "salvage": 1.76, "new_mine": -0.04}
    | {"crowding": -0.27, "hit": -1.7, "flight": 0.66, "convoy": 1.37, "scouting": 0.49, "homecoming": -0.02}
    | {"spare_node": 0.47, "looking_out": 0.32, "needless_plough": -0.43},
}


def instinctive_genome(networks: Networks, rng: np.random.Generator) -> np.ndarray:
    parts = []
    for name, network in networks.items():
        inputs, outputs = NAMES[name]
        genes = rng.normal(0, SPREAD, network.genes)
        if name in PROSPECTS:
            genes[:] = [PROSPECTS[name].get(each, 0.0) for each in inputs]
        elif getattr(network, "bias", False):  # the outputs' are the last genes
            genes[-len(outputs) :] = [LIKINGS[name].get(each, 0.0) for each in outputs]
        parts.append(genes)
    return np.concatenate(parts)
