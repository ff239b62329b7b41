"""What each kind of player brings to a match."""

from typing import Any

from envs.crawl.bots.tactics import read_script
from envs.crawl.networks.layout import ENDS
from envs.crawl.networks.sensors import INTERFACE
from envs.players import AgentFile, Bot, Player
from genomes import InputError, Perceptron


def require_plain(network: Any) -> None:
    if type(network) is not Perceptron or network.precision != 64 or network.scaling:
        raise InputError(
            "Maze Crawler takes only perceptrons of 64 bits, with no memory and no scaling: "
            f"its robots share their networks, and come and go. Got {network.describe()}."
        )


def makings(player: Player) -> tuple[Any, ...]:
    """A player's strategy, its settings, its networks and its first genome."""
    if isinstance(player, AgentFile):
        return "outside", {}, (), ()
    if isinstance(player, Bot):
        return *read_script(str(player)), (), ()
    player.require(INTERFACE)
    networks = tuple(player.networks.values())
    for network in networks:
        require_plain(network)
    if [(network.inputs, network.outputs) for network in networks] != list(ENDS.values()):
        raise InputError(f"The networks of {player.label} do not fit Maze Crawler's inputs and choices.")
    return "evolved", {}, networks, player.genomes[0].tolist()
