"""What each unit's network sees and chooses from. docs/crawl-training.md lists both.

Raise `VERSION` with any change to an input, or to what an option does.
"""

from envs.crawl.bots.common import needed_pace
from envs.crawl.engine.rules import MINER, SCOUT, Robot
from envs.crawl.perception.enemy import is_enemy_visible, nearest_threat
from envs.crawl.perception.hazards import (
    LONG_LIFE,
    can_move,
    distance,
    is_on_own_mine,
    life_of,
    turns_left,
    turns_to_wait,
)
from envs.crawl.players.mind import (
    ADVANCE,
    BUILD_MINER,
    BUILD_SCOUT,
    BUILD_WORKER,
    CHASE,
    CRUSH,
    CRYSTAL,
    EVADE,
    EXPLORE,
    FOLLOW,
    GIVE,
    HARVEST,
    LONG_AGO,
    MINE,
    NODE,
    PLOUGH,
    SEARCH,
    WAIT,
    WALK,
    Menu,
    Mind,
    factory_of,
    offers,
)
from genomes.jit import helper, inline

VERSION = 1
FACTORY_INPUTS, CREW_INPUTS = 43, 15
_COMMON = (WAIT, ADVANCE, FOLLOW, CRYSTAL, MINE, SEARCH, EVADE, GIVE)
CHOICES = (  # by kind, a bit for each option that its network has an output for
    sum(
        1 << each
        for each in (*_COMMON, WALK, EXPLORE, NODE, HARVEST, CHASE, CRUSH, BUILD_SCOUT, BUILD_WORKER, BUILD_MINER)
    ),
    sum(1 << each for each in (*_COMMON, EXPLORE)),
    sum(1 << each for each in (*_COMMON, CRUSH, PLOUGH)),
    sum(1 << each for each in (*_COMMON, CRUSH, NODE)),
)


@inline
def _clip(value: float) -> float:
    return max(-1.0, min(1.0, value))


@inline
def _urgency(life: int) -> float:
    """1 at the scroll, a half at 30 turns from it."""
    return 30.0 / (30.0 + max(0, life))


@inline
def _alarm(amount: float, enough: float) -> float:
    """0 until something runs short, then up to 3. A weight on it changes nothing in calm positions."""
    return 3.0 * min(1.0, max(0.0, 1.0 - amount / enough))


@inline
def _nearness(menu: Menu, option: int) -> float:
    """1 on the spot, a half at three moves, and 0 where the option is not offered."""
    return 3.0 / (3.0 + menu.goals[option].ticks) if offers(menu, option) else 0.0


@inline
def _life_at(menu: Menu, option: int) -> float:
    return min(menu.goals[option].life, 100) / 100 if offers(menu, option) else 0.0


@inline
def _pace(menu: Menu, option: int, robot: Robot) -> float:
    goal = menu.goals[option]
    return (goal.row - robot.row) / goal.ticks if offers(menu, option) else 0.0


@inline
def _bank_lead(mind: Mind) -> float:
    return _clip(2.0 * (mind.bank - mind.enemy.bank) / mind.rules.cost[MINER])


@inline
def _freshness(mind: Mind) -> float:
    return 10.0 / (10.0 + mind.now.step - mind.enemy.factory.step)


@inline
def _sense_self(mind: Mind, robot: Robot, menu: Menu, inputs: list[float]) -> None:
    rules = mind.rules
    inputs[0] = 2.0 * mind.now.step / rules.episode_steps - 1.0
    inputs[1] = 2.0 * _urgency(life_of(mind, robot.row)) - 0.5
    inputs[2] = _bank_lead(mind)
    inputs[3] = _freshness(mind)
    inputs[4] = _nearness(menu, CRYSTAL)
    inputs[5] = _nearness(menu, NODE)
    inputs[6] = _nearness(menu, MINE)
    inputs[7] = _nearness(menu, CRUSH)
    inputs[8] = _nearness(menu, FOLLOW)
    inputs[9] = 3.0 / (2.0 + nearest_threat(mind, robot)[1])


@inline
def _sense_duel(mind: Mind, menu: Menu, inputs: list[float]) -> None:
    rules, enemy, is_visible = mind.rules, mind.enemy.factory.robot, is_enemy_visible(mind)
    can_build = turns_to_wait(enemy.build_cooldown) <= 1 and enemy.energy > rules.cost[MINER]
    inputs[26] = _nearness(menu, CHASE)
    inputs[27] = _nearness(menu, CHASE) * _bank_lead(mind)
    inputs[28] = is_visible and not can_move(mind, enemy)
    inputs[29] = is_visible and can_build
    inputs[30] = is_visible and turns_to_wait(enemy.jump_cooldown) <= 1
    inputs[31] = _clip((factory_of(mind).energy - enemy.energy) / (3.0 * rules.factory_energy)) if enemy.energy else 0.0
    inputs[32] = min(mind.bank / rules.capacity[MINER], 4.0) / 2.0
    inputs[33] = min(mind.enemy.bank / rules.capacity[MINER], 4.0) / 2.0
    inputs[34] = _nearness(menu, SEARCH)
    inputs[35] = _life_at(menu, SEARCH)


@inline
def _sense_alarms(mind: Mind, menu: Menu, inputs: list[float]) -> None:
    rules, factory, enemy = mind.rules, factory_of(mind), mind.enemy
    contact = 3.0 * _nearness(menu, CHASE)
    unaccounted = rules.factory_energy - rules.upkeep * enemy.factory.step - enemy.factory.robot.energy
    lead, quarry = mind.bank - max(enemy.bank, unaccounted), CHASE if offers(menu, CHASE) else SEARCH
    inputs[36] = _alarm(factory.energy, 0.5 * rules.cost[MINER])
    inputs[37] = _alarm(life_of(mind, factory.row), 25.0)
    inputs[38] = _alarm(menu.goals[quarry].life, 25.0) if offers(menu, quarry) else 0.0
    inputs[39] = contact * (mind.bank <= enemy.bank)
    inputs[40] = contact * (lead <= 0)
    inputs[41] = contact * (lead > rules.cost[MINER])
    inputs[42] = _alarm(mind.bank, 0.5 * rules.cost[MINER]) * (enemy.factory.step != LONG_AGO) / 2.0


@helper
def sense_factory(mind: Mind, menu: Menu, inputs: list[float]) -> None:
    rules, factory = mind.rules, factory_of(mind)
    _sense_self(mind, factory, menu, inputs)
    inputs[10] = 2.0 * (factory.row - mind.now.south) / rules.height - 1.0
    inputs[11] = max(0.0, min(needed_pace(mind), 1.5)) if life_of(mind, factory.row) < LONG_LIFE else 0.0
    inputs[12] = _urgency(turns_left(mind))
    inputs[13] = 1.0 - min(factory.energy / rules.factory_energy, 1.0)
    inputs[14] = min(factory.energy / rules.factory_energy, 10.0) / 5.0
    inputs[15] = can_move(mind, factory)
    inputs[16] = turns_to_wait(factory.jump_cooldown) / rules.jump_cooldown
    inputs[17] = turns_to_wait(factory.build_cooldown) / rules.build_cooldown
    inputs[18] = is_on_own_mine(mind, factory)
    inputs[19] = _pace(menu, ADVANCE, factory)
    inputs[20] = _pace(menu, WALK, factory)
    inputs[21] = _life_at(menu, NODE)
    inputs[22] = _life_at(menu, MINE)
    inputs[23] = menu.goals[MINE].energy / rules.mine_capacity if offers(menu, MINE) else 0.0
    inputs[24] = menu.goals[GIVE].energy / rules.capacity[MINER] if offers(menu, GIVE) else 0.0
    inputs[25] = min(mind.census[SCOUT], 2)
    _sense_duel(mind, menu, inputs)
    _sense_alarms(mind, menu, inputs)


@helper
def sense_crew(mind: Mind, robot: Robot, menu: Menu, inputs: list[float]) -> None:
    factory = factory_of(mind)
    _sense_self(mind, robot, menu, inputs)
    inputs[10] = robot.energy / mind.rules.capacity[robot.kind]
    inputs[11] = _clip((robot.row - factory.row + 0.5) / 2.0)
    inputs[12] = min(distance(robot, factory.column, factory.row), 10) / 5.0 - 1.0
    inputs[13] = 2.0 * _urgency(life_of(mind, factory.row)) - 0.5
    inputs[14] = mind.units[0].option in (SEARCH, CHASE)
