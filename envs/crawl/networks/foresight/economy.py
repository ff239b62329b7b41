"""What an option does to the factory's income and savings."""

import math

from envs.crawl.engine.rules import MINER, SCOUT
from envs.crawl.networks.foresight.inputs import FACTORY_FORESEES
from envs.crawl.networks.foresight.measures import LOUD, LOUDER, is_routed, lateness, lease_of, leisure, life_after
from envs.crawl.networks.scales import nearness, shortage
from envs.crawl.perception.hazards import turns_left
from envs.crawl.players.mind import (
    BUILD_SCOUT,
    BUILD_WORKER,
    CRYSTAL,
    EXPLORE,
    FOLLOW,
    GIVE,
    HARVEST,
    MINE,
    NODE,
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
def _foresee_prospects(mind: Mind, menu: Menu, option: int, inputs: list[float]) -> None:
    """Ways to more than the mine underfoot, or to a first one."""
    rules, factory, goal = mind.rules, factory_of(mind), menu.goals[option]
    if option == MINE:
        inputs[FACTORY_FORESEES.haul] = LOUD * goal.energy / rules.mine_capacity * shortage(goal.turns, 30.0)
    if option == NODE and menu.steps[HARVEST] == WAIT:
        inputs[FACTORY_FORESEES.second_mine] = LOUD * lease_of(mind, factory, menu, NODE) * shortage(goal.turns, 20.0)
    if option == EXPLORE and not offers(menu, HARVEST):
        inputs[FACTORY_FORESEES.prospecting] = LOUD * (factory.energy > rules.cost[MINER])
    if option == BUILD_SCOUT and not offers(menu, HARVEST) and not mind.census[SCOUT]:
        inputs[FACTORY_FORESEES.lookout] = LOUD * (1.0 - lateness(mind))
    if option == CRYSTAL and factory.energy < 1.2 * rules.cost[MINER]:
        inputs[FACTORY_FORESEES.forage] = LOUD * leisure(mind) * math.sqrt(nearness(menu, CRYSTAL))
    if option == WAIT and factory.energy < rules.cost[MINER] and _is_gift_near(mind):
        inputs[FACTORY_FORESEES.awaited_gift] = LOUDER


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
        inputs[FACTORY_FORESEES.long_lease] = LOUD * lease_of(mind, factory, menu, option)
    if is_spending and option != BUILD_WORKER and not is_earning:
        left, has_mine = factory.energy - menu.goals[option].energy, offers(menu, MINE)
        needs = rules.upkeep * turns_left(mind) + 4.0 * price * mind.now.step / rules.episode_steps
        inputs[FACTORY_FORESEES.starvation] = LOUDER * shortage(left, price)
        inputs[FACTORY_FORESEES.last_mine] = LOUD * (left < 1.2 * price and not has_mine)
        inputs[FACTORY_FORESEES.lean_end] = LOUD * shortage(left, max(1.0, needs))
    _foresee_prospects(mind, menu, option, inputs)
