"""What each of the factory's options leads to. docs/crawl-training.md lists these inputs."""

import math

from envs.crawl.engine.rules import IDLE, MINER, SCOUT
from envs.crawl.networks.prospects import LOUD, LOUDER, is_routed, lateness, life_after, pace_of
from envs.crawl.networks.scales import nearness, shortage, signed
from envs.crawl.options.orders import first_order
from envs.crawl.options.routines import is_ploughing
from envs.crawl.perception.contact import (
    AMBUSH,
    HIT,
    MEETING,
    RAM,
    contact_after,
    is_blocked,
    last_moment_gain,
    lead_after,
)
from envs.crawl.perception.enemy import hidden_bank, is_enemy_visible, safe_lead
from envs.crawl.perception.hazards import (
    can_move,
    distance,
    has_headroom,
    in_danger,
    is_travel,
    life_of,
    needed_pace,
    turns_left,
)
from envs.crawl.players.mind import (
    ADVANCE,
    BUILD_MINER,
    BUILD_SCOUT,
    BUILD_WORKER,
    CHASE,
    CRUSH,
    DODGE,
    ESCORT,
    EXPLORE,
    FOLLOW,
    GIVE,
    HARVEST,
    MINE,
    NODE,
    SEARCH,
    WAIT,
    WALK,
    Menu,
    Mind,
    factory_of,
    offers,
)
from genomes.jit import helper, inline, numbered

FACTORY_FORESEES = numbered(
    *("habit", "doom", "near_doom", "progress_in_danger", "jump_to_spare", "rescue", "convoy", "idle_worker"),
    *("income", "relief", "prospecting", "awaited_gift", "starvation", "last_mine", "lean_end"),
    *("guarding", "surplus", "arming", "plunder", "hunt_lead", "hunt_in_want", "risky_chase", "scouting"),
    *("unguarded_quarry", "late_hunt", "late_investment", "late_income"),
    *("won_ram", "doubtful_ram", "outbid_ram", "lost_ram", "passing"),
    *("won_hit", "doubtful_hit", "lost_hit", "risky_meeting", "risky_ambush"),
)
CONTACT_DISTANCE = 4  # beyond it, a jump by each factory cannot bring them together


@inline
def _foresee_scroll(mind: Mind, menu: Menu, option: int, inputs: list[float]) -> None:
    factory = factory_of(mind)
    if option not in (ADVANCE, WALK, FOLLOW):
        life = life_after(mind, factory, menu, option)
        inputs[FACTORY_FORESEES.doom] = LOUD * shortage(life, 50.0)
        inputs[FACTORY_FORESEES.near_doom] = LOUDER * shortage(life, 20.0)
    if option != ADVANCE and is_routed(menu, option):
        inputs[FACTORY_FORESEES.jump_to_spare] = (
            LOUD * menu.goals[option].jumps * shortage(life_of(mind, factory.row), 60.0)
        )
    if in_danger(mind, factory):
        inputs[FACTORY_FORESEES.progress_in_danger] = LOUD * pace_of(factory, menu, option)
    if option == BUILD_WORKER:
        is_too_slow = pace_of(factory, menu, ADVANCE) < min(needed_pace(mind), 0.7) and in_danger(mind, factory)
        is_of_use = is_too_slow and has_headroom(mind) and not is_ploughing(mind, menu)
        inputs[FACTORY_FORESEES.rescue] = 2.0 * LOUDER * is_of_use * min(1.0, needed_pace(mind))
        inputs[FACTORY_FORESEES.idle_worker] = LOUD * (not is_of_use)
    if is_ploughing(mind, menu) and option == menu.steps[ESCORT]:
        inputs[FACTORY_FORESEES.convoy] = LOUDER * min(1.0, max(0.0, needed_pace(mind)))


@inline
def _is_gift_near(mind: Mind) -> bool:
    for index in range(1, mind.count):
        unit = mind.units[index]
        if unit.option == FOLLOW and unit.robot.energy > factory_of(mind).energy:
            return True
    return False


@inline
def _foresee_energy(mind: Mind, menu: Menu, option: int, inputs: list[float]) -> None:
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


@inline
def _risk(mind: Mind, lead: float) -> float:
    """Roughly the chance that a collision is lost, at this lead over the bank that has been seen."""
    hidden = hidden_bank(mind)
    return 1.0 if lead <= 0 else hidden * hidden / (hidden * hidden + lead * lead)


@inline
def _foresee_banks(mind: Mind, menu: Menu, option: int, inputs: list[float]) -> None:
    factory, price = factory_of(mind), float(mind.rules.cost[MINER])
    if option in (SEARCH, CHASE):
        inputs[FACTORY_FORESEES.hunt_lead] = LOUD * signed(safe_lead(mind) / (4.0 * price))
        inputs[FACTORY_FORESEES.unguarded_quarry] = LOUD * shortage(mind.enemy.bank + hidden_bank(mind), 4.0 * price)
        inputs[FACTORY_FORESEES.late_hunt] = LOUD * lateness(mind)
    if option == CHASE:
        inputs[FACTORY_FORESEES.risky_chase] = LOUD * nearness(menu, CHASE) * _risk(mind, mind.bank - mind.enemy.bank)
    if option in (GIVE, BUILD_MINER, CRUSH):
        gain, need = menu.goals[option].energy / price, shortage(safe_lead(mind), 2.0 * price)
        if option == CRUSH:
            inputs[FACTORY_FORESEES.plunder] = LOUDER * gain * nearness(menu, CRUSH) * need
        else:
            inputs[FACTORY_FORESEES.guarding] = LOUD * gain * shortage(safe_lead(mind), 6.0 * price)
            inputs[FACTORY_FORESEES.arming] = LOUD * gain * need * is_enemy_visible(mind)
            inputs[FACTORY_FORESEES.late_investment] = LOUDER * gain * lateness(mind)
            inputs[FACTORY_FORESEES.surplus] = LOUD * gain * (1.0 - shortage(factory.energy, 5.0 * price))
    if option == BUILD_SCOUT and mind.units[0].option == SEARCH and not (mind.census[SCOUT] or can_move(mind, factory)):
        is_on_its_half = (2 * factory.column < mind.rules.width) == (2 * mind.enemy.guess_column < mind.rules.width)
        inputs[FACTORY_FORESEES.scouting] = LOUDER * is_on_its_half


@helper
def _foresee_collision(mind: Mind, menu: Menu, option: int, inputs: list[float]) -> None:
    factory, enemy, order = factory_of(mind), mind.enemy.factory.robot, first_order(mind, menu, option)
    contact = contact_after(mind, factory, order, enemy)
    is_held_back = contact == RAM and option not in (CHASE, DODGE)  # by the shield
    if is_held_back or is_blocked(mind, factory, order) or (option == FOLLOW and menu.goals[FOLLOW].ticks == 1):
        order, contact = IDLE, contact_after(mind, factory, IDLE, enemy)
    lead = lead_after(mind, order)
    if contact == RAM and option == DODGE:
        inputs[FACTORY_FORESEES.passing] = LOUDER * _risk(mind, lead)
        return
    if contact == RAM:
        answered = lead - last_moment_gain(mind, enemy, 0)
        risk = _risk(mind, answered)
        inputs[FACTORY_FORESEES.won_ram] = LOUDER * (1.0 - risk)
        inputs[FACTORY_FORESEES.doubtful_ram] = LOUDER * risk * (answered > 0)
        inputs[FACTORY_FORESEES.outbid_ram] = LOUDER * (answered <= 0 < lead)
        inputs[FACTORY_FORESEES.lost_ram] = LOUDER * (lead <= 0)
        return
    if contact == AMBUSH or not can_move(mind, enemy):  # it comes next turn, so each side has one more to invest in
        lead += last_moment_gain(mind, factory, 1) * (order == IDLE or is_travel(order))
        lead -= last_moment_gain(mind, enemy, 0)
    risk = _risk(mind, lead)
    if contact == HIT:
        inputs[FACTORY_FORESEES.won_hit] = LOUD * (1.0 - risk)
        inputs[FACTORY_FORESEES.doubtful_hit] = LOUDER * risk * (lead > 0)
        inputs[FACTORY_FORESEES.lost_hit] = LOUDER * (lead <= 0)
    if contact == MEETING:
        inputs[FACTORY_FORESEES.risky_meeting] = LOUDER * risk
    if contact == AMBUSH:
        inputs[FACTORY_FORESEES.risky_ambush] = LOUDER * risk


@inline
def foresee_for_factory(mind: Mind, menu: Menu, option: int, inputs: list[float]) -> None:
    """Of a plain option that is on offer."""
    for index in range(len(FACTORY_FORESEES)):
        inputs[index] = 0.0
    inputs[FACTORY_FORESEES.habit] = 2.0 * (option == mind.units[0].option)
    _foresee_scroll(mind, menu, option, inputs)
    _foresee_energy(mind, menu, option, inputs)
    _foresee_banks(mind, menu, option, inputs)
    enemy = mind.enemy.factory.robot
    if is_enemy_visible(mind) and distance(factory_of(mind), enemy.column, enemy.row) <= CONTACT_DISTANCE:
        _foresee_collision(mind, menu, option, inputs)
