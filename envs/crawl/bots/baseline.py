"""The structured baseline: survive first, and spend only spare margin on energy."""

from envs.crawl.bots.common import is_pressed, keep_floor, roam
from envs.crawl.bots.farmer import work_mines
from envs.crawl.bots.tactics import Tactics
from envs.crawl.engine.rules import WORKER
from envs.crawl.perception.hazards import turns_left
from envs.crawl.players.mind import ADVANCE, BUILD_SCOUT, Menu, Mind, offers
from genomes.jit import helper

SURPLUS = 4  # turns of life, beyond the floor's, that a route must end with


@helper
def choose_as_baseline(mind: Mind, menu: Menu, tactics: Tactics) -> int:
    floor = keep_floor(mind, menu, tactics)
    is_route_thin = offers(menu, ADVANCE) and menu.goals[ADVANCE].life < tactics.leave + SURPLUS
    if is_pressed(mind, tactics) or is_route_thin:
        return floor
    complete = work_mines(mind, menu, tactics) if tactics.miners else roam(mind, menu, tactics)
    is_thrifty = mind.units[0].robot.energy < mind.rules.upkeep * turns_left(mind) + 2 * mind.rules.cost[WORKER]
    return floor if complete == BUILD_SCOUT and is_thrifty else complete
