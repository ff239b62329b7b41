"""Whether an option's first order leads to a collision, and who would win it."""

from envs.crawl.engine.rules import IDLE
from envs.crawl.networks.foresight.inputs import FACTORY_FORESEES
from envs.crawl.networks.foresight.measures import LOUD, LOUDER, risk_of
from envs.crawl.options.orders import first_order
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
from envs.crawl.perception.hazards import can_move, is_travel
from envs.crawl.players.mind import CHASE, DODGE, FOLLOW, Menu, Mind, factory_of
from genomes.jit import helper


@helper
def foresee_collision(mind: Mind, menu: Menu, option: int, inputs: list[float]) -> None:
    factory, enemy, order = factory_of(mind), mind.enemy.factory.robot, first_order(mind, menu, option)
    contact = contact_after(mind, factory, order, enemy)
    is_held_back = contact == RAM and option not in (CHASE, DODGE)  # by the shield
    if is_held_back or is_blocked(mind, factory, order) or (option == FOLLOW and menu.goals[FOLLOW].ticks == 1):
        order, contact = IDLE, contact_after(mind, factory, IDLE, enemy)
    lead = lead_after(mind, order)
    if contact == RAM and option == DODGE:
        inputs[FACTORY_FORESEES.passing] = LOUDER * risk_of(mind, lead)
        return
    if contact == RAM:
        answered = lead - last_moment_gain(mind, enemy, 0)
        risk = risk_of(mind, answered)
        inputs[FACTORY_FORESEES.won_ram] = LOUDER * (1.0 - risk)
        inputs[FACTORY_FORESEES.doubtful_ram] = LOUDER * risk * (answered > 0)
        inputs[FACTORY_FORESEES.outbid_ram] = LOUDER * (answered <= 0 < lead)
        inputs[FACTORY_FORESEES.lost_ram] = LOUDER * (lead <= 0)
        return
    if contact == AMBUSH or not can_move(mind, enemy):  # it comes next turn, so each side has one more to invest in
        lead += last_moment_gain(mind, factory, 1) * (order == IDLE or is_travel(order))
        lead -= last_moment_gain(mind, enemy, 0)
    risk = risk_of(mind, lead)
    if contact == HIT:
        inputs[FACTORY_FORESEES.won_hit] = LOUD * (1.0 - risk)
        inputs[FACTORY_FORESEES.doubtful_hit] = LOUDER * risk * (lead > 0)
        inputs[FACTORY_FORESEES.lost_hit] = LOUDER * (lead <= 0)
    if contact == MEETING:
        inputs[FACTORY_FORESEES.risky_meeting] = LOUDER * risk
    if contact == AMBUSH:
        inputs[FACTORY_FORESEES.risky_ambush] = LOUDER * risk
