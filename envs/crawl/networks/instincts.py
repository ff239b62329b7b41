"""Where a run may start: a liking for each option, foresight that knows good from bad, and all else at random.

A case that comes up in one game of fifty teaches evolution little, and from a wrong sign it is never tried again.
These weights are rounded from trial runs. From others, a population often settles for farming alone.
"""

import numpy as np

from envs.crawl.networks.layout import NAMES
from genomes.network import Networks

SPREAD = 0.1  # of the weights that have no instinct
LIKINGS = {  # the outputs' biases
    "factory": {"advance": 3.3, "chase": 1.5, "crystal": 0.9, "search": 0.5, "climb": 0.2, "mine": 0.3}
    | {"wait": -0.8, "node": -2.0, "harvest": -1.2, "follow": -0.6, "evade": -0.5, "build miner": -0.7},
    "scout": {"explore": 0.3, "evade": 0.6},
    "worker": {"advance": 0.6},
    "miner": {"advance": 1.5, "crystal": 0.8, "evade": 0.4, "dodge": 0.5}
    | {"follow": -1.3, "mine": -0.5, "transfer": -0.5, "deliver": -0.7},
}
FORESIGHT = {
    "factory foresight": {"habit": 0.6, "doom": -0.9, "near_doom": -0.2, "progress_in_danger": 0.3}
    | {"jump_to_spare": -0.4, "rescue": 1.0, "convoy": 1.5, "idle_worker": -0.7}
    | {"income": 1.5, "relief": 1.1, "prospecting": -0.1, "starvation": -1.0, "last_mine": -0.5, "lean_end": -1.0}
    | {"guarding": 0.35, "surplus": 0.5, "arming": 0.6, "late_investment": -0.7}
    | {"hunt_lead": 1.7, "hunt_in_want": -0.2, "risky_chase": -0.2, "scouting": 0.9}
    | {"won_ram": 0.6, "doubtful_ram": -1.0, "outbid_ram": -1.0, "lost_ram": -2.0, "passing": -0.6}
    | {"won_hit": 0.3, "doubtful_hit": -2.0, "lost_hit": -2.5, "risky_meeting": -1.0, "risky_ambush": -0.1},
    "crew foresight": {"doom": -0.6, "relief": 0.5, "salvage": 0.8, "homecoming": 0.2}
    | {"hit": -0.8, "flight": 0.7, "convoy": 1.3, "scouting": 0.3},
}


def instinctive_genome(networks: Networks, rng: np.random.Generator) -> np.ndarray:
    parts = []
    for name, network in networks.items():
        inputs, outputs = NAMES[name]
        genes = rng.normal(0, SPREAD, network.genes)
        if name in FORESIGHT:
            genes[:] = [FORESIGHT[name].get(each, 0.0) for each in inputs]
        elif getattr(network, "bias", False):  # the outputs' are the last genes
            genes[-len(outputs) :] = [LIKINGS[name].get(each, 0.0) for each in outputs]
        parts.append(genes)
    return np.concatenate(parts)
