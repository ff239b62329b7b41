"""Where a run may start: a liking for each option, foresight that knows good from bad, and all else at random.

A case that comes up in one game of fifty teaches evolution little, and from a wrong sign it is never tried again.
These weights are rounded from trial runs. From others, a population often settles for farming alone.
"""

import numpy as np

from envs.crawl.networks.layout import NAMES
from genomes.network import Networks

SPREAD = 0.05  # of the weights that have no instinct
LIKINGS = {  # the outputs' biases
    "factory": {"wait": 0.24, "climb": -1.45, "advance": 4.07, "walk": -0.89, "escort": -2.33, "follow": -2.23}
    | {"explore": 0.16, "crystal": 1.11, "node": -1.8, "mine": 0.63, "search": -0.71, "chase": 0.15, "crush": -1.21}
    | {"evade": -0.53, "dodge": 1.18, "transfer": -1.15, "harvest": -0.43, "build scout": -0.45, "build worker": -0.71}
    | {"build miner": -0.71},
    "scout": {"wait": -0.82, "advance": 0.19, "follow": 0.37, "explore": -0.14, "crystal": 0.95, "mine": 1.05}
    | {"search": -0.57, "evade": 0.89, "dodge": -1.82, "transfer": 0.13, "deliver": -0.64},
    "worker": {"wait": -0.35, "advance": -0.12, "follow": 0.02, "crystal": 0.25, "mine": -1.28, "search": -0.94}
    | {"crush": -1.04, "evade": -0.57, "dodge": -1.05, "transfer": 0.73, "deliver": 0.65, "plough": 0.35},
    "miner": {"wait": -1.03, "advance": 1.86, "follow": -0.93, "crystal": 1.24, "node": 0.27, "mine": -0.97}
    | {"search": -0.48, "crush": -0.89, "evade": -0.06, "dodge": 0.42, "transfer": -0.98, "deliver": -0.55},
}
PROSPECTS = {  # foresight's weights
    "factory foresight": {"habit": 0.38, "doom": -1.06, "near_doom": -0.22, "progress_in_danger": 0.39}
    | {"jump_to_spare": -0.24, "rescue": 1.32, "convoy": 2.29, "idle_worker": -0.68, "income": 2.03, "relief": 0.95}
    | {"prospecting": -0.18, "awaited_gift": -0.82, "starvation": -0.28, "last_mine": -0.98, "lean_end": -1.72}
    | {"guarding": -1.62, "surplus": 1.59, "arming": 0.59, "plunder": -0.52, "hunt_lead": 2.6, "hunt_in_want": 0.03}
    | {"risky_chase": -0.79, "scouting": 1.57, "unguarded_quarry": -0.42, "late_hunt": 0.57, "late_investment": -0.46}
    | {"late_income": 0.52, "won_ram": 0.79, "doubtful_ram": -0.55, "outbid_ram": -1.31, "lost_ram": -2.39}
    | {"passing": 0.11, "won_hit": 0.59, "doubtful_hit": -2.2, "lost_hit": -3.29, "risky_meeting": -1.38}
    | {"risky_ambush": -0.49, "needless_convoy": -1.12, "stalling": 0.41, "haul": 0.79, "second_mine": -0.34}
    | {"long_lease": -0.13, "lookout": 0.41, "forage": 1.68, "arming_to_hunt": 1.46, "guard_after_contact": -0.28}
    | {"invaded": 0.72, "short_stay": -1.51, "bluff": -0.18, "ripe_hunt": 0.75, "persistence": 0.78, "committed": 0.22}
    | {"hunt_nearness": 0.56, "hunt_when_richer": -1.49, "hunt_in_danger": 0.11, "hasty_ram": -0.97}
    | {"hasty_contact": 0.42, "expected_hit": -0.6, "vain_passing": -0.86, "trap": 1.48, "feint": 0.41}
    | {"exposure": -1.19, "walled_in": -1.24, "dead_end": -1.11, "first_jump": -0.28},
    "crew foresight": {"doom": -0.71, "escape": -0.52, "relief": 0.58, "salvage": 1.72, "new_mine": -0.04}
    | {"crowding": -0.14, "hit": -1.69, "flight": 0.75, "convoy": 1.37, "scouting": 0.48, "homecoming": -0.01}
    | {"spare_node": 0.51, "looking_out": 0.32, "needless_plough": -0.56},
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
