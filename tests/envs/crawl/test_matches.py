import json

import numpy as np
import pytest
from kaggle_environments import make
from PIL import Image
from support import TINY_CRAWL, assert_same_run, compiles_crawl, load_without_numba, results_of

import evo
from envs.crawl import Game
from envs.crawl.bots.variants import FARMERS, HELD_OUT, HUNTERS

pytestmark = compiles_crawl


@pytest.mark.parametrize(
    ("player", "opponent", "least"),
    [
        ("farmer", "baseline", 0.75),
        ("hunter", "baseline", 0.95),
        ("hunter", "farmer", 0.85),
        ("rammer", "farmer", 0.6),
        ("champion", "baseline", 0.97),
        ("champion", "farmer", 0.97),
        ("champion", "hunter", 0.9),
        *(("champion", variant, 0.8) for variant in HELD_OUT),
    ],
)
def test_players_reach_their_win_rates_and_lose_no_friend_by_accident(player, opponent, least):
    report = evo.evaluate(f"crawl:{player}", opponent=f"crawl:{opponent}", games=400)
    assert report["win_rate"] >= least
    assert report["diagnostics"]["lost_to_friends_by_accident"] == 0
    assert sum(report["results"].values()) == sum(report["endings"].values()) == report["games"] == 400


def test_the_baseline_outlasts_the_original():
    report = evo.evaluate("crawl:baseline", games=400)
    assert report["mean_moves"] >= 430
    assert report["diagnostics"]["lost_to_friends_by_accident"] == 0


def test_the_held_out_variants_are_not_in_the_league():
    trained_against = evo.load_run(evo.players.shipped_champions()["crawl:champion"]).config.task
    assert not set(HELD_OUT) & {*FARMERS, *HUNTERS, *trained_against["farmers"], *trained_against["hunters"]}


def test_random_genomes_behind_the_same_shield_mostly_lose():
    settings = {
        "task.farmers": ["farmer"],
        "task.hunters": ["hunter"],
        "network": {"hidden": [12], "activation": "relu"},
    }
    results = results_of(
        "crawl", lambda genes: np.random.default_rng(0).uniform(-1, 1, (60, genes)), range(4), settings, True
    )
    assert np.mean([results[f"{family}_win_rate"] for family in ("baseline", "farmers", "hunters")]) < 0.2


def test_instincts_alone_beat_most_hand_written_players(train):
    settings = {"population": 2, "task.drawn": 8, "validation.games": 1, "test_games": 1}
    origin = train("crawl", settings, generations=1).state["origin"]
    assert evo.weaknesses(evo.with_genome("crawl", origin), bots=20, games=100)["win_rate"] > 0.8


def test_the_turn_cap_holds_in_training_only():
    training, testing = (
        results_of("crawl", lambda genes: np.zeros((1, genes)), [1], {"task.turn_cap": 10}, testing)["moves"]
        for testing in (False, True)
    )
    assert training == 10 < testing


def test_training_learns_and_its_league_evicts(train):
    settings = {"population": 32, "training.games": 4, "training.league": 2, "validation.every": 2}
    early, late = (train("crawl-genetic", settings | {"algorithm.name": "es"}, generations=count) for count in (1, 20))
    assert late.history["mean_baseline_win_rate"][-3:].mean() > late.history["mean_baseline_win_rate"][:3].mean() + 0.2
    assert len(late.state["league"]) == 2 and not (late.state["league"] == early.champion).all(axis=1).any()


@pytest.mark.parametrize("preset", ["crawl", "crawl-genetic"])
def test_a_run_resumes_exactly_with_its_league(preset, train):
    settings = TINY_CRAWL | {"population": 10}
    whole, part = train(preset, settings, generations=7, workers=2), train(preset, settings, generations=3, workers=1)
    assert_same_run(whole, evo.resume(part, generations=7, progress=False))
    assert len(whole.state["league"]) > 1
    assert {"mean_moves", "champion_hunters_win_rate"} <= set(whole.history)


@pytest.mark.parametrize("players", [("crawl:baseline", "crawl:farmer"), ("crawl:champion", "crawl:hunter")])
def test_exports_give_the_compiled_actions_under_the_official_engine(players):
    paths = [str(evo.export(player, f"seat_{seat}.py")) for seat, player in enumerate(players)]
    compiled = [evo.load_agent(player) for player in players]
    for namespace in map(load_without_numba, paths):
        assert [value for value in namespace.values() if callable(value)][-1] is namespace["agent"]
    steps = make("crawl", configuration={"randomSeed": 11}).run(paths)
    game = Game(11)
    for step in steps[1:]:
        assert {state.status for state in step} <= {"ACTIVE", "DONE"}
        actions = [compiled[seat].act(game.observation(seat), game.configuration) for seat in range(2)]
        assert [state.action for state in step] == actions
        game.step(*actions)
    assert game.done


def test_a_match_through_observations_equals_the_compiled_match():
    """So the compiled players use nothing that their observations do not show."""
    options = {"opponent": "crawl:farmer,shuttle=1,scouts=1", "games": 6}
    exported = evo.evaluate(evo.export("crawl:champion", "main.py"), **options)
    compiled = evo.evaluate("crawl:champion", **options)
    assert not any(exported["faults"].values())
    assert all(exported[key] == compiled[key] for key in ("mean_moves", "mean_energy", "results", "endings"))


def test_a_replay_is_the_game_that_the_official_engine_plays():
    replay = json.loads(evo.watch("crawl:hunter", opponent="crawl:farmer", seed=3, out="replay.json").read_text())
    official = make("crawl", configuration={"randomSeed": replay["info"]["seed"]})
    for step in replay["steps"][1:]:
        state = official.step([each["action"] for each in step])
        assert all(state[0].observation[key] == value for key, value in step[0]["observation"].items())
    assert official.done and replay["rewards"] == [each.reward for each in official.state]
    assert len(make("crawl", configuration=replay["configuration"], steps=replay["steps"]).steps) == len(
        replay["steps"]
    )


def test_a_match_can_be_watched(capsys):
    with Image.open(evo.watch("crawl:hunter", seed=3, out="match.gif", frames=10)) as gif:
        assert 5 <= gif.n_frames <= 10
    evo.watch("crawl:hunter", seed=3)
    assert "wins" in capsys.readouterr().out


def test_a_checkpoint_of_the_wrong_game_is_refused(train):
    with pytest.raises(evo.InputError, match="plays Snake, not Maze Crawler"):
        evo.evaluate("crawl:champion", opponent="snake:winner")
    with pytest.raises(evo.InputError, match="plays crawl, and this run plays snake"):
        train(settings={"start_from": "crawl:champion"})


def test_a_players_worst_opponents_are_found_and_measured_again(cli):
    report = json.loads(cli("eval", "crawl:farmer", "--range", 12, "--games", 120, "--json"))
    assert report["games"] == sum(report["endings"].values()) == 12 * 12
    assert len(report["worst"]) == 5 and report["worst"][0]["opponent"].startswith("crawl:hunter,leave=")
    worst = report["worst"][0]
    assert worst["win_rate"] == evo.evaluate("crawl:farmer", opponent=worst["opponent"], games=120)["win_rate"]
    assert worst["win_rate"] < report["win_rate"]
    assert "this game has none" in cli("eval", "duel:dummy", "--range", 5, fails=True)
