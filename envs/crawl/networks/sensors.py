"""What each unit's network sees and chooses from. docs/crawl-training.md lists both.

With any change to an input of any network, or to what an option does, raise the version and add to `upgrade.py`.
"""

from envs.crawl.engine.rules import MINER, SCOUT, Robot
from envs.crawl.networks.foresight.measures import pace_of
from envs.crawl.networks.scales import nearness, shortage, signed
from envs.crawl.perception.enemy import hidden_bank, is_enemy_visible, nearest_threat, safe_lead, spent_unseen
from envs.crawl.perception.hazards import (
    LONG_LIFE,
    can_move,
    distance,
    is_on_own_mine,
    life_of,
    needed_pace,
    turns_left,
    turns_to_wait,
)
from envs.crawl.players.mind import (
    ADVANCE,
    BUILD_MINER,
    BUILD_SCOUT,
    BUILD_WORKER,
    CHASE,
    CLIMB,
    CRUSH,
    CRYSTAL,
    DELIVER,
    DODGE,
    ESCORT,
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
from genomes.jit import helper, inline, numbered

INTERFACE = {"sensors": "crawl", "version": 3}
ALL_SEE = numbered(
    *("turn", "urgency", "bank_lead", "enemy_freshness"),
    *("crystal_nearness", "node_nearness", "mine_nearness", "crush_nearness", "follow_nearness", "threat_nearness"),
)
FACTORY_SEES = numbered(
    *ALL_SEE._fields,
    *("margin", "needed_pace", "end_nearness", "energy_shortfall", "energy"),
    *("can_move", "jump_wait", "build_wait", "is_on_mine", "advance_pace", "walk_pace"),
    *("life_at_node", "life_at_mine", "mine_energy", "gift", "scouts"),
    *("chase_nearness", "chase_lead", "enemy_is_stuck", "enemy_can_build", "enemy_can_jump"),
    *("energy_lead", "bank", "enemy_bank", "search_nearness", "life_at_search"),
    *("energy_alarm", "life_alarm", "quarry_alarm"),
    *("losing_contact", "doubtful_contact", "winning_contact", "bank_alarm"),
    *("hidden_bank", "safe_lead"),
)
CREW_SEES = numbered(
    *ALL_SEE._fields,
    *("fullness", "rows_ahead", "factory_distance", "factory_urgency", "factory_is_hunting"),
    "factory_alarm",
)
_OF_ALL = (WAIT, ADVANCE, FOLLOW, CRYSTAL, MINE, SEARCH, EVADE, DODGE, GIVE)
_OF_CREW = (*_OF_ALL, DELIVER)
_BUILDS = (BUILD_SCOUT, BUILD_WORKER, BUILD_MINER)
CHOICES = tuple(  # by kind, a bit for each option that its network has an output for
    sum(1 << option for option in options)
    for options in (
        (*_OF_ALL, CLIMB, WALK, ESCORT, EXPLORE, NODE, HARVEST, CHASE, CRUSH, *_BUILDS),
        (*_OF_CREW, EXPLORE),
        (*_OF_CREW, CRUSH, PLOUGH),
        (*_OF_CREW, CRUSH, NODE),
    )
)


@inline
def _urgency(life: int) -> float:
    """1 at the scroll, a half at 30 turns from it."""
    return 30.0 / (30.0 + max(0, life))


@inline
def _alarm(amount: float, enough: float) -> float:
    return 3.0 * shortage(amount, enough)


@inline
def _life_at(menu: Menu, option: int) -> float:
    return min(menu.goals[option].life, 100) / 100 if offers(menu, option) else 0.0


@inline
def _bank_lead(mind: Mind) -> float:
    return signed(2.0 * (mind.bank - mind.enemy.bank) / mind.rules.cost[MINER])


@inline
def _freshness(mind: Mind) -> float:
    return 10.0 / (10.0 + mind.now.step - mind.enemy.factory.step)


@inline
def _sense_self(mind: Mind, robot: Robot, menu: Menu, inputs: list[float]) -> None:
    rules = mind.rules
    inputs[ALL_SEE.turn] = 2.0 * mind.now.step / rules.episode_steps - 1.0
    inputs[ALL_SEE.urgency] = 2.0 * _urgency(life_of(mind, robot.row)) - 0.5
    inputs[ALL_SEE.bank_lead] = _bank_lead(mind)
    inputs[ALL_SEE.enemy_freshness] = _freshness(mind)
    inputs[ALL_SEE.crystal_nearness] = nearness(menu, CRYSTAL)
    inputs[ALL_SEE.node_nearness] = nearness(menu, NODE)
    inputs[ALL_SEE.mine_nearness] = nearness(menu, MINE)
    inputs[ALL_SEE.crush_nearness] = nearness(menu, CRUSH)
    inputs[ALL_SEE.follow_nearness] = nearness(menu, FOLLOW)
    inputs[ALL_SEE.threat_nearness] = 3.0 / (2.0 + nearest_threat(mind, robot)[1])


@inline
def _sense_duel(mind: Mind, menu: Menu, inputs: list[float]) -> None:
    rules, enemy, is_visible = mind.rules, mind.enemy.factory.robot, is_enemy_visible(mind)
    can_build = turns_to_wait(enemy.build_cooldown) <= 1 and enemy.energy > rules.cost[MINER]
    inputs[FACTORY_SEES.chase_nearness] = nearness(menu, CHASE)
    inputs[FACTORY_SEES.chase_lead] = nearness(menu, CHASE) * _bank_lead(mind)
    inputs[FACTORY_SEES.enemy_is_stuck] = is_visible and not can_move(mind, enemy)
    inputs[FACTORY_SEES.enemy_can_build] = is_visible and can_build
    inputs[FACTORY_SEES.enemy_can_jump] = is_visible and turns_to_wait(enemy.jump_cooldown) <= 1
    inputs[FACTORY_SEES.energy_lead] = (
        signed((factory_of(mind).energy - enemy.energy) / (3.0 * rules.factory_energy)) if enemy.energy else 0.0
    )
    inputs[FACTORY_SEES.bank] = min(mind.bank / rules.capacity[MINER], 4.0) / 2.0
    inputs[FACTORY_SEES.enemy_bank] = min(mind.enemy.bank / rules.capacity[MINER], 4.0) / 2.0
    inputs[FACTORY_SEES.hidden_bank] = min(hidden_bank(mind) / rules.capacity[MINER], 4.0) / 2.0
    inputs[FACTORY_SEES.safe_lead] = signed(safe_lead(mind) / (3.0 * rules.capacity[MINER]))
    inputs[FACTORY_SEES.search_nearness] = nearness(menu, SEARCH)
    inputs[FACTORY_SEES.life_at_search] = _life_at(menu, SEARCH)


@inline
def _sense_alarms(mind: Mind, menu: Menu, inputs: list[float]) -> None:
    rules, factory, enemy = mind.rules, factory_of(mind), mind.enemy
    contact = 3.0 * nearness(menu, CHASE)
    lead, quarry = mind.bank - max(enemy.bank, spent_unseen(mind)), CHASE if offers(menu, CHASE) else SEARCH
    inputs[FACTORY_SEES.energy_alarm] = _alarm(factory.energy, 0.5 * rules.cost[MINER])
    inputs[FACTORY_SEES.life_alarm] = _alarm(life_of(mind, factory.row), 25.0)
    inputs[FACTORY_SEES.quarry_alarm] = _alarm(menu.goals[quarry].life, 25.0) if offers(menu, quarry) else 0.0
    inputs[FACTORY_SEES.losing_contact] = contact * (mind.bank <= enemy.bank)
    inputs[FACTORY_SEES.doubtful_contact] = contact * (lead <= 0)
    inputs[FACTORY_SEES.winning_contact] = contact * (lead > rules.cost[MINER])
    inputs[FACTORY_SEES.bank_alarm] = (
        _alarm(mind.bank, 0.5 * rules.cost[MINER]) * (enemy.factory.step != LONG_AGO) / 2.0
    )


@helper
def sense_factory(mind: Mind, menu: Menu, inputs: list[float]) -> None:
    rules, factory = mind.rules, factory_of(mind)
    _sense_self(mind, factory, menu, inputs)
    inputs[FACTORY_SEES.margin] = 2.0 * (factory.row - mind.now.south) / rules.height - 1.0
    inputs[FACTORY_SEES.needed_pace] = (
        max(0.0, min(needed_pace(mind), 1.5)) if life_of(mind, factory.row) < LONG_LIFE else 0.0
    )
    inputs[FACTORY_SEES.end_nearness] = _urgency(turns_left(mind))
    inputs[FACTORY_SEES.energy_shortfall] = 1.0 - min(factory.energy / rules.factory_energy, 1.0)
    inputs[FACTORY_SEES.energy] = min(factory.energy / rules.factory_energy, 10.0) / 5.0
    inputs[FACTORY_SEES.can_move] = can_move(mind, factory)
    inputs[FACTORY_SEES.jump_wait] = turns_to_wait(factory.jump_cooldown) / rules.jump_cooldown
    inputs[FACTORY_SEES.build_wait] = turns_to_wait(factory.build_cooldown) / rules.build_cooldown
    inputs[FACTORY_SEES.is_on_mine] = is_on_own_mine(mind, factory)
    inputs[FACTORY_SEES.advance_pace] = pace_of(factory, menu, ADVANCE)
    inputs[FACTORY_SEES.walk_pace] = pace_of(factory, menu, WALK)
    inputs[FACTORY_SEES.life_at_node] = _life_at(menu, NODE)
    inputs[FACTORY_SEES.life_at_mine] = _life_at(menu, MINE)
    inputs[FACTORY_SEES.mine_energy] = menu.goals[MINE].energy / rules.mine_capacity if offers(menu, MINE) else 0.0
    inputs[FACTORY_SEES.gift] = menu.goals[GIVE].energy / rules.capacity[MINER] if offers(menu, GIVE) else 0.0
    inputs[FACTORY_SEES.scouts] = min(mind.census[SCOUT], 2)
    _sense_duel(mind, menu, inputs)
    _sense_alarms(mind, menu, inputs)


@helper
def sense_crew(mind: Mind, robot: Robot, menu: Menu, inputs: list[float]) -> None:
    factory = factory_of(mind)
    _sense_self(mind, robot, menu, inputs)
    inputs[CREW_SEES.fullness] = robot.energy / mind.rules.capacity[robot.kind]
    inputs[CREW_SEES.rows_ahead] = signed((robot.row - factory.row + 0.5) / 2.0)
    inputs[CREW_SEES.factory_distance] = min(distance(robot, factory.column, factory.row), 10) / 5.0 - 1.0
    inputs[CREW_SEES.factory_urgency] = 2.0 * _urgency(life_of(mind, factory.row)) - 0.5
    inputs[CREW_SEES.factory_is_hunting] = mind.units[0].option in (SEARCH, CHASE)
    inputs[CREW_SEES.factory_alarm] = _alarm(factory.energy, mind.rules.cost[MINER])
