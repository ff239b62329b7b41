"""Memory of how the enemy factory has behaved at close quarters, where both sides must guess."""

from envs.crawl.engine.rules import IDLE, copy_robot
from envs.crawl.perception.contact import HIT, contact_after
from envs.crawl.perception.enemy import is_enemy_visible
from envs.crawl.perception.hazards import can_move, distance
from envs.crawl.players.mind import LONG_AGO, Mind, factory_of
from genomes.jit import inline

FIRST_BOLDNESS = 0.6
RECENCY = 0.6  # the weight of its latest choice against all earlier ones


@inline
def remember_temper(mind: Mind) -> None:
    if not is_enemy_visible(mind):
        return
    temper, own, enemy = mind.temper, factory_of(mind), mind.enemy.factory.robot
    if temper.step == mind.now.step - 1:
        temper.escapes += distance(temper.enemy, own.column, own.row) == 0
        if temper.could_ram:
            has_rammed = distance(temper.own, enemy.column, enemy.row) == 0
            temper.boldness += RECENCY * (has_rammed - temper.boldness)
    temper.step = mind.now.step
    temper.could_ram = can_move(mind, enemy) and contact_after(mind, own, IDLE, enemy) == HIT
    copy_robot(own, temper.own)
    copy_robot(enemy, temper.enemy)


@inline
def forget_temper(mind: Mind) -> None:
    mind.temper.boldness, mind.temper.escapes, mind.temper.step = FIRST_BOLDNESS, 0, LONG_AGO
