"""What each of the factory's options leads to."""

from envs.crawl.networks.foresight.banks import foresee_banks
from envs.crawl.networks.foresight.collision import foresee_collision
from envs.crawl.networks.foresight.economy import foresee_energy
from envs.crawl.networks.foresight.inputs import FACTORY_FORESEES
from envs.crawl.networks.foresight.measures import LOUD, LOUDER, is_routed, leisure, life_after, pace_of
from envs.crawl.networks.scales import shortage
from envs.crawl.options.routines import is_ploughing
from envs.crawl.perception.enemy import is_enemy_visible
from envs.crawl.perception.hazards import distance, has_headroom, in_danger, life_of, needed_pace
from envs.crawl.players.mind import ADVANCE, BUILD_WORKER, ESCORT, FOLLOW, WALK, Menu, Mind, factory_of, offers
from genomes.jit import inline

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
    if offers(menu, FOLLOW) and option in (FOLLOW, menu.steps[ESCORT]):
        inputs[FACTORY_FORESEES.needless_convoy] = LOUDER * leisure(mind)
    if option == mind.units[0].option:
        inputs[FACTORY_FORESEES.stalling] = LOUD * min(mind.units[0].stalled, 8) / 4.0


@inline
def foresee_for_factory(mind: Mind, menu: Menu, option: int, inputs: list[float]) -> None:
    """Of a plain option that is on offer."""
    for index in range(len(FACTORY_FORESEES)):
        inputs[index] = 0.0
    inputs[FACTORY_FORESEES.habit] = 2.0 * (option == mind.units[0].option)
    _foresee_scroll(mind, menu, option, inputs)
    foresee_energy(mind, menu, option, inputs)
    foresee_banks(mind, menu, option, inputs)
    enemy = mind.enemy.factory.robot
    if is_enemy_visible(mind) and distance(factory_of(mind), enemy.column, enemy.row) <= CONTACT_DISTANCE:
        foresee_collision(mind, menu, option, inputs)
