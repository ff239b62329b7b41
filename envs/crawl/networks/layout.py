"""The six networks of a player, with the names of their inputs and outputs."""

from envs.crawl.engine.rules import KINDS
from envs.crawl.networks.foresight.inputs import CREW_FORESEES, FACTORY_FORESEES
from envs.crawl.networks.sensors import CHOICES, CREW_SEES, FACTORY_SEES
from envs.crawl.players.mind import OPTIONS
from genomes import Perceptron


def _outputs(kind: int) -> tuple[str, ...]:
    return tuple(name for option, name in enumerate(OPTIONS) if (CHOICES[kind] >> option) & 1)


FORESIGHT = {"factory foresight": FACTORY_FORESEES._fields, "crew foresight": CREW_FORESEES._fields}
NAMES = {
    **{name: ((CREW_SEES if kind else FACTORY_SEES)._fields, _outputs(kind)) for kind, name in enumerate(KINDS)},
    **{name: (inputs, ("prospect",)) for name, inputs in FORESIGHT.items()},
}
ENDS = {name: (len(inputs), len(outputs)) for name, (inputs, outputs) in NAMES.items()}
# They run once for every option, so they are as small as a network can be.
FORESIGHT_NETWORKS = {name: Perceptron(ENDS[name], bias=False) for name in FORESIGHT}
