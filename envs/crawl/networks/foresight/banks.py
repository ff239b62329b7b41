"""What an option does in the contest of the banks: building one up, and hunting with a lead."""

from envs.crawl.engine.rules import MINER, SCOUT
from envs.crawl.networks.foresight.inputs import FACTORY_FORESEES
from envs.crawl.networks.foresight.measures import LOUD, LOUDER, lateness, risk_of
from envs.crawl.networks.scales import nearness, shortage, signed
from envs.crawl.perception.enemy import hidden_bank, is_enemy_visible, safe_lead
from envs.crawl.perception.hazards import can_move
from envs.crawl.players.mind import BUILD_MINER, BUILD_SCOUT, CHASE, CRUSH, GIVE, SEARCH, Menu, Mind, factory_of
from genomes.jit import inline


@inline
def foresee_banks(mind: Mind, menu: Menu, option: int, inputs: list[float]) -> None:
    factory, price = factory_of(mind), float(mind.rules.cost[MINER])
    if option in (SEARCH, CHASE):
        inputs[FACTORY_FORESEES.hunt_lead] = LOUD * signed(safe_lead(mind) / (4.0 * price))
        inputs[FACTORY_FORESEES.unguarded_quarry] = LOUD * shortage(mind.enemy.bank + hidden_bank(mind), 4.0 * price)
        inputs[FACTORY_FORESEES.late_hunt] = LOUD * lateness(mind)
    if option == CHASE:
        inputs[FACTORY_FORESEES.risky_chase] = LOUD * nearness(menu, CHASE) * risk_of(mind, mind.bank - mind.enemy.bank)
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
