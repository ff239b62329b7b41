"""What each option of a scout, a worker or a miner leads to."""

from envs.crawl.engine.rules import IDLE, MINER, SCOUT, WORKER, Robot
from envs.crawl.networks.foresight.inputs import CREW_FORESEES
from envs.crawl.networks.foresight.measures import LOUD, LOUDER, lateness, lease_of, leisure, life_after, pace_of
from envs.crawl.networks.scales import nearness, shortage
from envs.crawl.perception.contact import HIT, contact_after
from envs.crawl.perception.enemy import is_enemy_visible, nearest_threat
from envs.crawl.perception.hazards import distance, life_of
from envs.crawl.players.mind import (
    ADVANCE,
    DODGE,
    EVADE,
    EXPLORE,
    FOLLOW,
    GIVE,
    HARVEST,
    MINE,
    NODE,
    PLOUGH,
    SEARCH,
    WAIT,
    Menu,
    Mind,
    factory_of,
    offers,
)
from genomes.jit import inline


@inline
def foresee_for_crew(mind: Mind, robot: Robot, menu: Menu, option: int, inputs: list[float]) -> None:
    rules, factory, life = mind.rules, factory_of(mind), life_of(mind, robot.row)
    apart, load = distance(robot, factory.column, factory.row), robot.energy / rules.capacity[MINER]
    is_delivering, is_fleeing = option in (GIVE, FOLLOW), option in (EVADE, DODGE)
    poverty = shortage(factory.energy, 1.2 * rules.cost[MINER]) * (mind.menus[0].steps[HARVEST] != WAIT)
    threat, danger = 0, 0.0
    if offers(menu, EVADE) and (is_fleeing or option == WAIT):
        threat, threat_distance = nearest_threat(mind, robot)
        danger = shortage(threat_distance - 1, 4.0)
    inputs[CREW_FORESEES.doom] = LOUD * shortage(life_after(mind, robot, menu, option), 50.0) * (option != ADVANCE)
    inputs[CREW_FORESEES.escape] = LOUD * pace_of(robot, menu, option) * shortage(life, 80.0)
    inputs[CREW_FORESEES.relief] = LOUDER * is_delivering * poverty * load * (not is_enemy_visible(mind))
    inputs[CREW_FORESEES.salvage] = LOUDER * is_delivering * load * (not offers(menu, ADVANCE) and life < 60)
    inputs[CREW_FORESEES.new_mine] = LOUDER * (option == NODE and not offers(mind.menus[0], MINE)) * poverty
    inputs[CREW_FORESEES.crowding] = (
        LOUD * (option == WAIT and apart == 1) * (1.0 if load > 0.85 else -1.0) * (robot.kind == MINER)
    )
    inputs[CREW_FORESEES.hit] = LOUDER * (
        danger > 0.0 and option == WAIT and contact_after(mind, robot, IDLE, mind.now.robots[threat]) == HIT
    )
    inputs[CREW_FORESEES.flight] = LOUD * is_fleeing * danger
    inputs[CREW_FORESEES.convoy] = LOUDER * (option == PLOUGH and robot.kind == WORKER and robot.row >= factory.row)
    inputs[CREW_FORESEES.scouting] = LOUDER * (option == SEARCH and robot.kind == SCOUT)
    inputs[CREW_FORESEES.homecoming] = LOUDER * is_delivering * load * lateness(mind)
    inputs[CREW_FORESEES.spare_node] = 0.0
    if option == NODE and not is_enemy_visible(mind):
        inputs[CREW_FORESEES.spare_node] = LOUD * lease_of(mind, robot, menu, NODE) * (0.5 + nearness(menu, NODE))
    inputs[CREW_FORESEES.looking_out] = LOUD * (option == EXPLORE and not offers(mind.menus[0], HARVEST))
    inputs[CREW_FORESEES.needless_plough] = LOUDER * (is_delivering and robot.kind == WORKER) * leisure(mind)
