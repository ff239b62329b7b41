"""What an option does to the factory's income and savings."""

import math

from envs.crawl.engine.rules import MINER
from envs.crawl.networks.foresight.inputs import FACTORY_FORESEES
from envs.crawl.networks.foresight.measures import LOUD, LOUDER, is_routed, lateness, life_after
from envs.crawl.networks.scales import nearness, shortage
from envs.crawl.perception.hazards import turns_left
from envs.crawl.players.mind import (
    BUILD_SCOUT,
    BUILD_WORKER,
    CHASE,
    EXPLORE,
    FOLLOW,
    GIVE,
    HARVEST,
    MINE,
    NODE,
    SEARCH,
    WAIT,
    Menu,
    Mind,
    factory_of,
    offers,
)
from genomes.jit import inline


@inline
def _is_gift_near(mind: Mind) -> bool:
    for index in range(1, mind.count):
        unit = mind.units[index]
        if unit.option == FOLLOW and unit.robot.energy > factory_of(mind).energy:
            return True
    return False


@inline
def foresee_energy(mind: Mind, menu: Menu, option: int, inputs: list[float]) -> None:
    rules, factory, price = mind.rules, factory_of(mind), float(mind.rules.cost[MINER])
    is_earning, want = menu.steps[HARVEST] == WAIT, shortage(factory.energy, 3.0 * price)
    is_spending = option == GIVE or option >= BUILD_SCOUT
    if option in (MINE, NODE) or (is_earning and (option == WAIT or is_spending)):
        turns = min(life_after(mind, factory, menu, option) - 20, turns_left(mind), 60)
        income = max(0, turns) / 60 * math.sqrt(nearness(menu, option) if is_routed(menu, option) else 1.0)
        inputs[FACTORY_FORESEES.income] = LOUD * income
        inputs[FACTORY_FORESEES.relief] = LOUD * income * want
        inputs[FACTORY_FORESEES.late_income] = LOUD * income * lateness(mind)
    if option == EXPLORE and not offers(menu, HARVEST):
        inputs[FACTORY_FORESEES.prospecting] = LOUD * (factory.energy > price)
    if option == WAIT and factory.energy < price and _is_gift_near(mind):
        inputs[FACTORY_FORESEES.awaited_gift] = LOUDER
    if is_spending and option != BUILD_WORKER and not is_earning:
        left, has_mine = factory.energy - menu.goals[option].energy, offers(menu, MINE)
        needs = rules.upkeep * turns_left(mind) + 4.0 * price * mind.now.step / rules.episode_steps
        inputs[FACTORY_FORESEES.starvation] = LOUDER * shortage(left, price)
        inputs[FACTORY_FORESEES.last_mine] = LOUD * (left < 1.2 * price and not has_mine)
        inputs[FACTORY_FORESEES.lean_end] = LOUD * shortage(left, max(1.0, needs))
    if option in (SEARCH, CHASE):
        inputs[FACTORY_FORESEES.hunt_in_want] = LOUD * shortage(factory.energy, 1.5 * price)
