"""Options that take several steps. Each turn a routine stands for the plain option that is its next step."""

from envs.crawl.engine.rules import WORKER
from envs.crawl.perception.hazards import can_move, has_headroom, is_on_own_mine
from envs.crawl.players.mind import (
    ADVANCE,
    CLIMB,
    DELIVER,
    ESCORT,
    FOLLOW,
    GIVE,
    HARVEST,
    MINE,
    NODE,
    WAIT,
    Menu,
    Mind,
    factory_of,
    is_near,
    offers,
)
from genomes.jit import helper, inline

NEARBY = 4  # ticks


@inline
def _offer_step(menu: Menu, routine: int, option: int) -> None:
    menu.steps[routine] = option
    menu.offered |= offers(menu, option) << routine


@inline
def is_ploughing(mind: Mind, menu: Menu) -> bool:
    """Whether a worker is just ahead of the factory. No way north is then quicker than following it."""
    return is_near(menu, FOLLOW, NEARBY) and has_headroom(mind)


@inline
def _is_time_to_refuel(mind: Mind, menu: Menu) -> bool:
    """On a turn of cooldown, and whenever the worker is short of a wall."""
    worker, gift = menu.goals[FOLLOW], menu.goals[GIVE]
    if not (offers(menu, FOLLOW) and offers(menu, GIVE) and (gift.column, gift.row) == (worker.column, worker.row)):
        return False
    is_short = gift.energy >= mind.rules.capacity[WORKER] - mind.rules.wall_remove_cost
    return is_short or not can_move(mind, factory_of(mind))


@inline
def offer_ways_north(mind: Mind, menu: Menu) -> None:
    """ESCORT follows a worker and refuels it. CLIMB does that if one is just ahead, and else takes the maze."""
    _offer_step(menu, ESCORT, GIVE if _is_time_to_refuel(mind, menu) else FOLLOW)
    if offers(menu, ADVANCE):
        _offer_step(menu, CLIMB, menu.steps[ESCORT] if is_ploughing(mind, menu) else ADVANCE)


@inline
def offer_delivery(menu: Menu) -> None:
    """Another robot goes to the factory, and hands it all its energy."""
    _offer_step(menu, DELIVER, GIVE if offers(menu, GIVE) else FOLLOW)


@helper
def offer_harvest(mind: Mind, menu: Menu) -> None:
    """The plainest way to an income: stay on this mine, or else go to another, or else open one."""
    is_node_better = offers(menu, NODE) and menu.goals[NODE].score > menu.goals[MINE].score
    elsewhere = MINE if offers(menu, MINE) and not is_node_better else NODE
    _offer_step(menu, HARVEST, WAIT if is_on_own_mine(mind, factory_of(mind)) else elsewhere)
