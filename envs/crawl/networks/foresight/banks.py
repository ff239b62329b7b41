"""What an option does in the contest of the banks: building one up, and hunting with a lead."""

from envs.crawl.engine.rules import MINER, SCOUT
from envs.crawl.networks.foresight.inputs import FACTORY_FORESEES
from envs.crawl.networks.foresight.measures import LOUD, LOUDER, lateness, risk_of
from envs.crawl.networks.scales import nearness, plenty, shortage, signed
from envs.crawl.perception.enemy import hidden_bank, is_enemy_visible, largest_bank, safe_lead
from envs.crawl.perception.hazards import can_move, distance, life_of
from envs.crawl.players.mind import (
    BUILD_MINER,
    BUILD_SCOUT,
    CHASE,
    CRUSH,
    GIVE,
    HARVEST,
    LONG_AGO,
    NODE,
    SEARCH,
    WAIT,
    Menu,
    Mind,
    factory_of,
    is_near,
)
from genomes.jit import inline

BLUFF_TICKS = 5  # a node that is nearer needs the next build
CONVINCING_BUILDS = 5.0


@inline
def _shares_its_half(mind: Mind) -> bool:
    """Whether both factories are thought to be on one side of the middle wall."""
    return (2 * factory_of(mind).column < mind.rules.width) == (2 * mind.enemy.guess_column < mind.rules.width)


@inline
def _thrift(mind: Mind) -> float:
    """1 for an enemy with two miners' worth at most, and 0 for one that it would be dear to outbuild."""
    price = float(mind.rules.cost[MINER])
    return shortage(largest_bank(mind) - 2.0 * price, 3.0 * price)


@inline
def _foresee_investment(mind: Mind, gain: float, inputs: list[float]) -> None:
    """`gain` is in miners' prices."""
    factory, enemy, price = factory_of(mind), mind.enemy, float(mind.rules.cost[MINER])
    loud_gain, lead, sure_lead = LOUD * gain, safe_lead(mind), mind.bank - largest_bank(mind)
    inputs[FACTORY_FORESEES.guarding] = loud_gain * shortage(lead, 6.0 * price)
    inputs[FACTORY_FORESEES.surplus] = loud_gain * plenty(factory.energy, 5.0 * price)
    inputs[FACTORY_FORESEES.late_investment] = LOUDER * gain * lateness(mind)
    inputs[FACTORY_FORESEES.arming_to_hunt] = loud_gain * shortage(sure_lead, 3.0 * price) * _thrift(mind)
    if is_enemy_visible(mind):
        inputs[FACTORY_FORESEES.arming] = loud_gain * shortage(lead, 2.0 * price)
    else:
        inputs[FACTORY_FORESEES.short_stay] = loud_gain * shortage(life_of(mind, factory.row), 90.0)
    if enemy.factory.step != LONG_AGO:
        freshness = shortage(mind.now.step - enemy.factory.step, 60.0)
        inputs[FACTORY_FORESEES.guard_after_contact] = loud_gain * shortage(sure_lead, 4.0 * price) * freshness
        inputs[FACTORY_FORESEES.invaded] = loud_gain * shortage(sure_lead, 3.0 * price) * _shares_its_half(mind)


@inline
def _foresee_hunt(mind: Mind, inputs: list[float]) -> None:
    factory, enemy, price = factory_of(mind), mind.enemy, float(mind.rules.cost[MINER])
    lead, apart = safe_lead(mind), distance(factory, enemy.guess_column, enemy.guess_row)
    inputs[FACTORY_FORESEES.hunt_lead] = LOUD * signed(lead / (4.0 * price))
    inputs[FACTORY_FORESEES.unguarded_quarry] = LOUD * shortage(enemy.bank + hidden_bank(mind), 4.0 * price)
    inputs[FACTORY_FORESEES.ripe_hunt] = LOUD * _thrift(mind) * plenty(mind.bank - largest_bank(mind), price)
    inputs[FACTORY_FORESEES.committed] = LOUD * _shares_its_half(mind) * plenty(lead, price)
    inputs[FACTORY_FORESEES.hunt_nearness] = LOUD * shortage(apart, 12.0)
    inputs[FACTORY_FORESEES.late_hunt] = LOUD * lateness(mind)
    inputs[FACTORY_FORESEES.hunt_in_want] = LOUD * shortage(factory.energy, 1.5 * price)
    inputs[FACTORY_FORESEES.hunt_in_danger] = LOUDER * shortage(life_of(mind, factory.row), 30.0)
    if mind.units[0].option in (SEARCH, CHASE, BUILD_SCOUT):
        inputs[FACTORY_FORESEES.persistence] = LOUD * _thrift(mind) * plenty(lead + price, price) * (mind.bank > 0)
    if enemy.factory.step != LONG_AGO:
        riches = factory.energy - enemy.factory.robot.energy
        inputs[FACTORY_FORESEES.hunt_when_richer] = LOUD * signed(riches / (10.0 * price))


@inline
def _worth_of_a_bluff(mind: Mind, menu: Menu) -> float:
    """An enemy that counts builds by their ids must take a cheap scout for a full miner."""
    factory, price = factory_of(mind), float(mind.rules.cost[MINER])
    is_free = menu.steps[HARVEST] == WAIT or not can_move(mind, factory)
    means = plenty(factory.energy - price, 2.0 * price)
    return is_free * means * shortage(mind.show, CONVINCING_BUILDS) * (1.0 - lateness(mind))


@inline
def foresee_banks(mind: Mind, menu: Menu, option: int, inputs: list[float]) -> None:
    price = float(mind.rules.cost[MINER])
    if option in (GIVE, BUILD_MINER):
        _foresee_investment(mind, menu.goals[option].energy / price, inputs)
    if option in (SEARCH, CHASE):
        _foresee_hunt(mind, inputs)
    if option == CHASE:
        risk = risk_of(mind.bank - mind.enemy.bank, hidden_bank(mind))
        inputs[FACTORY_FORESEES.risky_chase] = LOUD * nearness(menu, CHASE) * risk
    if option == CRUSH:
        loot, need = menu.goals[CRUSH].energy / price, shortage(safe_lead(mind), 2.0 * price)
        inputs[FACTORY_FORESEES.plunder] = LOUDER * loot * nearness(menu, CRUSH) * need
    if option == BUILD_SCOUT and mind.units[0].option == SEARCH and not mind.census[SCOUT]:
        inputs[FACTORY_FORESEES.scouting] = LOUDER * (_shares_its_half(mind) and not can_move(mind, factory_of(mind)))
    if option == BUILD_SCOUT and not is_near(menu, NODE, BLUFF_TICKS):
        inputs[FACTORY_FORESEES.bluff] = LOUDER * _worth_of_a_bluff(mind, menu)
