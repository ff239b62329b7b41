"""One contract for every preset, and so for every game."""

import numpy as np
import pytest
from support import compiles_crawl

import evo
from envs.checker import check_play
from envs.league import League
from envs.metrics import MOVES
from envs.players import Bot
from evo.configuring import presets, set_up
from evo.players import shipped_champions

MADE_BY = {
    "snake:simple": "snake-simple-tuned",
    "snake:classic": "snake-classic-tuned",
    "snake:winner": "snake-winner",
    "snake:sight": "snake-sight",
    "duel:champion": "snake-duel",
    "crawl:champion": "crawl",
}


@pytest.mark.parametrize(
    "preset", [pytest.param(name, marks=[compiles_crawl] * name.startswith("crawl")) for name in presets()]
)
def test_every_presets_game_keeps_the_contract_and_measures_moves(preset):
    play = set_up(preset, {}).play
    genomes = np.random.default_rng(0).uniform(-1, 1, (3, sum(each.genes for each in play.networks.values())))
    check_play(play, evo.with_genome(preset, genomes[0]).with_genomes(genomes))
    assert MOVES in play.metrics


def test_a_league_evicts_its_oldest_champion_and_meets_each_member_from_both_seats():
    champions = [evo.with_genome("snake-classic", np.full(64, number)) for number in range(5)]
    bots = [Bot("game", name) for name in "abc"]
    league = League({"bots": bots})
    for champion in [*champions, champions[-1]]:
        league = league.enrol(champion, capacity=3)
    assert league.champions == tuple(champions[2:])
    met = {(fixture.opponent, fixture.seat) for fixture in league.deal(np.arange(6)).ravel()}
    assert met == {(opponent, seat) for opponent in [*bots, *champions[2:]] for seat in (0, 1)}


@pytest.mark.parametrize("name", shipped_champions())
def test_a_shipped_champion_is_from_a_whole_run_of_its_preset(name):
    shipped, preset = evo.load_run(shipped_champions()[name]), set_up(MADE_BY[name], {}).config
    assert shipped.config.flat().items() <= preset.flat().items()  # a file lacks the settings that came after it
    assert shipped.generation == preset.generations
