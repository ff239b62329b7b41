"""Episodes as Kaggle records them."""

import json
from contextlib import suppress
from functools import cache
from pathlib import Path

import numpy as np
import pytest
from damage import damage, examples
from hypothesis import given
from hypothesis import strategies as st
from kaggle_environments import make
from PIL import Image
from support import compiles_crawl

import evo
from envs.crawl.kaggle.episode import Episode
from evo.seeds import FRESH, game_seeds

pytestmark = compiles_crawl
PLAYERS = ("crawl:hunter,scouts=1", "crawl:farmer,scouts=1")


@cache
def official(seed, steps=501):
    agents = [evo.load_agent(player) for player in PLAYERS]
    game = make("crawl", configuration={"randomSeed": seed, "episodeSteps": steps})
    game.run([lambda seen, rules, agent=agent: agent(seen, rules) for agent in agents])
    return json.dumps(game.toJSON() | {"info": {"TeamNames": ["[red]Ours", "Theirs"]}})


def saved(document, encoding="utf-8"):
    Path("Episode.JSON").write_text(json.dumps(document), encoding)
    return "Episode.JSON"


def test_an_episode_looks_like_the_game_that_it_records():
    path = saved(json.loads(official(3)), "utf-8-sig")
    recorded = Image.open(evo.watch(path, out="recorded.png"))
    assert np.array_equal(recorded, Image.open(evo.watch(PLAYERS[0], opponent=PLAYERS[1], seed=3, out="ours.png")))
    assert Image.open(evo.watch(path, out="recorded.gif", frames=8)).n_frames > 3


def test_an_episodes_diagnostics_are_those_of_eval():
    (seed,), summaries = game_seeds(0, FRESH, 1).tolist(), []
    for seat, (first, second) in enumerate([PLAYERS, PLAYERS[::-1]]):
        summaries.append(evo.inspect_episode(evo.watch(first, opponent=second, seed=seed, out="game.json")))
        assert summaries[-1]["players"][seat]["player"] == PLAYERS[0]
    report = evo.evaluate(PLAYERS[0], opponent=PLAYERS[1], games=2)
    for seat, summary in enumerate(summaries):
        assert report["endings"][f"{summary['ending']}, {'won' if summary['winner'] == seat else 'lost'}"]
    for name in summaries[0]["players"][0]["diagnostics"].keys() - {"actions_turned_to_idle"}:
        values = [each["players"][seat]["diagnostics"][name] for seat, each in enumerate(summaries)]
        known = [value for value in values if value is not None]
        assert report["diagnostics"][name] == (np.mean(known) if known else None), name


def test_an_episode_under_older_rules_and_with_no_hidden_state_is_read(cli):
    document = json.loads(official(3))
    today = evo.inspect_episode(saved(document))
    document["configuration"] |= {"factoryBuildCooldown": 3, "scrollStartInterval": 4, "retiredSetting": 1}
    for step in document["steps"]:
        for state in step:
            seen = {key: value for key, value in state["observation"].items() if not key.startswith("global")}
            state["observation"] = seen | {"robots": {uid: fields[:7] for uid, fields in seen["robots"].items()}}
    document["steps"][9][1]["status"] = "Timeout"
    document["steps"][3][1]["status"] = "active"
    report = cli("inspect", saved(document))
    assert f"{today['ending']} after {today['turns']} turns. [red]Ours won" in report
    assert "Theirs: TIMEOUT on turn 9" in report and "least_factory_margin" in report
    assert f"turn {today['turns']}" in cli("watch", "Episode.JSON")
    assert "does not apply to an episode" in cli("watch", "Episode.JSON", "--seed", 4, fails=True)


@examples(150)
@given(st.data())
def test_any_damage_gives_a_result_or_an_input_error(data):
    document = json.loads(official(3, steps=4))
    observations = [document["steps"][1][seat]["observation"] for seat in (0, 0, 1)]
    damage(data, data.draw(st.sampled_from([document, *observations])))
    with suppress(evo.InputError):
        episode = Episode(Path(saved(document)))
        film = episode.film()
        film.advance(1)
        assert film.frame().image().size[0] > 100 and json.dumps(episode.summary(), allow_nan=False)


@pytest.mark.parametrize(
    ("text", "cause"), [("{", "not JSON"), ('{"name": "connectx", "steps": []}', "not an episode")]
)
def test_another_file_is_refused(text, cause, cli):
    Path("game.json").write_text(text)
    assert cause in cli("inspect", "game.json", fails=True)
