"""Whether an option's first order leads to a collision, and who would win it."""

from envs.crawl.engine.rules import FACTORY, IDLE, JUMP, VERB, spawned_kind
from envs.crawl.networks.foresight.inputs import FACTORY_FORESEES
from envs.crawl.networks.foresight.measures import LOUD, LOUDER, risk_of
from envs.crawl.options.orders import first_order
from envs.crawl.perception.contact import (
    AMBUSH,
    HIT,
    MEETING,
    RAM,
    SAFE,
    contact_after,
    is_blocked,
    is_in_reach,
    last_moment_gain,
    lead_after,
)
from envs.crawl.perception.corners import is_cornered, room_beyond, ways_out
from envs.crawl.perception.enemy import hidden_bank
from envs.crawl.perception.hazards import can_move, destination, is_travel, turns_to_wait
from envs.crawl.players.mind import CHASE, DODGE, FOLLOW, ROOM, Menu, Mind, factory_of, is_near
from genomes.jit import helper, inline

SLIGHT_RISK = 0.2  # not worth a search for dead ends


@inline
def _worst_risk(mind: Mind, lead: float) -> float:
    return risk_of(lead, hidden_bank(mind) + mind.enemy.forgotten)


@inline
def _coin(mind: Mind) -> int:
    """0 or 1: a hash of the position, so that an opponent finds no pattern in it, and yet a game repeats."""
    return ((mind.now.step * 40_503 + factory_of(mind).energy % 65_536) * 2_654_435_761 >> 23) & 1


@inline
def _foresee_ram(mind: Mind, lead: int, inputs: list[float]) -> None:
    answered = lead - last_moment_gain(mind, mind.enemy.factory.robot, 0)
    risk = risk_of(answered, hidden_bank(mind))
    inputs[FACTORY_FORESEES.won_ram] = LOUDER * (1.0 - risk)
    inputs[FACTORY_FORESEES.doubtful_ram] = LOUDER * risk * (answered > 0)
    inputs[FACTORY_FORESEES.hasty_ram] = LOUDER * (_worst_risk(mind, answered) - risk)
    inputs[FACTORY_FORESEES.outbid_ram] = LOUDER * (answered <= 0 < lead)
    inputs[FACTORY_FORESEES.lost_ram] = LOUDER * (lead <= 0)


@inline
def _foresee_passing(mind: Mind, lead: int, inputs: list[float]) -> None:
    """A swap of cells is a ram after all, if the enemy does not come."""
    risk = risk_of(lead, hidden_bank(mind))
    inputs[FACTORY_FORESEES.passing] = LOUDER * risk
    inputs[FACTORY_FORESEES.vain_passing] = LOUDER * risk * (1.0 - mind.temper.boldness)


@inline
def _foresee_attack(mind: Mind, order: int, contact: int, lead: int, inputs: list[float]) -> None:
    """A collision that the enemy would bring about."""
    enemy = mind.enemy.factory.robot
    if contact == AMBUSH or not can_move(mind, enemy):  # it comes next turn, so each side has one more to invest in
        lead += last_moment_gain(mind, factory_of(mind), 1) * (order == IDLE or is_travel(order))
        lead -= last_moment_gain(mind, enemy, 0)
    risk = risk_of(lead, hidden_bank(mind))
    inputs[FACTORY_FORESEES.hasty_contact] = LOUDER * (_worst_risk(mind, lead) - risk)
    if contact == HIT:
        inputs[FACTORY_FORESEES.won_hit] = LOUD * (1.0 - risk)
        inputs[FACTORY_FORESEES.doubtful_hit] = LOUDER * risk * (lead > 0)
        inputs[FACTORY_FORESEES.lost_hit] = LOUDER * (lead <= 0)
        inputs[FACTORY_FORESEES.expected_hit] = LOUDER * risk * mind.temper.boldness
    if contact == MEETING:
        inputs[FACTORY_FORESEES.risky_meeting] = LOUDER * risk
    if contact == AMBUSH:
        inputs[FACTORY_FORESEES.risky_ambush] = LOUDER * risk


@inline
def _foresee_corner(mind: Mind, order: int, lead: int, inputs: list[float]) -> None:
    """What an order leaves of the factory's way out."""
    factory, enemy, risk = factory_of(mind), mind.enemy.factory.robot, _worst_risk(mind, lead)
    column, row = destination(factory, order)
    is_jump = (order & VERB) == JUMP
    jump_wait = mind.rules.jump_cooldown if is_jump else turns_to_wait(factory.jump_cooldown)
    if spawned_kind(order) > 0:
        inputs[FACTORY_FORESEES.exposure] = LOUD * is_in_reach(mind, enemy, column, row, 1)
        inputs[FACTORY_FORESEES.walled_in] = LOUDER * risk * (jump_wait > 1 and ways_out(mind, factory, enemy) <= 1)
    if is_travel(order) and risk > SLIGHT_RISK:
        lack = min(ROOM, jump_wait // mind.rules.period[FACTORY]) - room_beyond(mind, factory, enemy, column, row)
        inputs[FACTORY_FORESEES.dead_end] = LOUDER * risk * max(0, lack) / ROOM
        inputs[FACTORY_FORESEES.first_jump] = LOUD * risk * (is_jump and turns_to_wait(enemy.jump_cooldown) <= 4)


@inline
def _foresee_trap(mind: Mind, lead: int, inputs: list[float]) -> None:
    """The factory could ram, and stands still. An enemy that counts on swapping cells then runs into it."""
    factory, enemy, escapes = factory_of(mind), mind.enemy.factory.robot, mind.temper.escapes
    if _coin(mind) and can_move(mind, factory) and can_move(mind, enemy):
        promise = 2.0 * LOUDER * escapes / (escapes + 2.0) * (1.0 - risk_of(lead, hidden_bank(mind)))
        inputs[FACTORY_FORESEES.trap if is_cornered(mind, enemy, factory) else FACTORY_FORESEES.feint] = promise


@helper
def foresee_collision(mind: Mind, menu: Menu, option: int, inputs: list[float]) -> None:
    factory, enemy, order = factory_of(mind), mind.enemy.factory.robot, first_order(mind, menu, option)
    contact = contact_after(mind, factory, order, enemy)
    is_held_back = contact == RAM and option not in (CHASE, DODGE)  # by the shield
    if is_held_back or is_blocked(mind, factory, order) or (option == FOLLOW and menu.goals[FOLLOW].ticks == 1):
        order, contact = IDLE, contact_after(mind, factory, IDLE, enemy)
    lead = lead_after(mind, order)
    if contact == RAM and option == DODGE:
        _foresee_passing(mind, lead, inputs)
    elif contact == RAM:
        _foresee_ram(mind, lead, inputs)
    else:
        _foresee_corner(mind, order, lead, inputs)
        if contact != SAFE:
            _foresee_attack(mind, order, contact, lead, inputs)
        if is_near(menu, CHASE, 1) and not is_travel(order):
            _foresee_trap(mind, lead, inputs)
