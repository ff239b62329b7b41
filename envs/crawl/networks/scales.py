"""Turns amounts into inputs of a size that suits a network."""

from envs.crawl.players.mind import Menu, offers
from genomes.jit import inline


@inline
def signed(value: float) -> float:
    return max(-1.0, min(1.0, value))


@inline
def shortage(amount: float, enough: float) -> float:
    """0 until something runs short, then up to 1. A weight on it changes nothing in calm positions."""
    return min(1.0, max(0.0, 1.0 - amount / enough))


@inline
def plenty(amount: float, enough: float) -> float:
    """0 with nothing, and up to 1 with enough."""
    return 1.0 - shortage(amount, enough)


@inline
def nearness(menu: Menu, option: int) -> float:
    """1 on the spot, a half at three moves, and 0 where the option is not offered."""
    return 3.0 / (3.0 + menu.goals[option].ticks) if offers(menu, option) else 0.0
