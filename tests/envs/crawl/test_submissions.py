"""Anyone's main.py fares here as it does on Kaggle."""

import io
import json
import tarfile
from pathlib import Path

import pytest
from kaggle_environments import make
from support import compiles_crawl, run_evo, write

import evo
from envs.crawl import Game
from envs.crawl.kaggle import submission

pytestmark = compiles_crawl


def first_answer(path, seed=0):
    agent = submission.Submission(Path(path).resolve(), seed, 0)
    return agent(Game(0).observation(0), {"actTimeout": 0.2}), agent.faults


@pytest.mark.parametrize(
    ("source", "fault", "logged"),
    [
        ("def agent(obs, config):\n    return 1 / 0", "crashes", "ZeroDivisionError"),
        ("def agent(obs:", "crashes", "SyntaxError"),
        ("\N{BYTE ORDER MARK}def agent(obs):\n    return {}", "crashes", "byte-order mark, on which Kaggle fails"),
        ("import sys\ndef agent(obs):\n    sys.exit()", "crashes", "SystemExit"),
        ("import os\ndef agent(obs):\n    os._exit(0)", "crashes", "ended its process"),
        ("def agent(obs):\n    print('chatter')\n    return {'0-0': 1}", "invalid_answers", "chatter"),
        ("def agent(obs):\n    return {f'0-{obs.player}': 'UP'}", "illegal_orders", "ordered 'UP'"),
    ],
)
def test_a_submissions_fault_is_reported(source, fault, logged):
    result = run_evo("eval", write("main.py", source), "--games", 2, "--json")
    faults = json.loads(result.stdout)["faults"]
    assert {name: count for name, count in faults.items() if count} == {f"player_{fault}": 2}
    assert logged in result.stderr


def test_an_answer_that_is_no_dict_is_no_orders():
    assert first_answer(write("main.py", "def agent(obs):\r\n    return []")) == ({}, set())


def test_a_submission_that_never_answers_is_stopped_whatever_it_catches(monkeypatch):
    monkeypatch.setattr(submission, "OVERAGE_SECONDS", 0.1)
    source = "def agent(obs):\n    while True:\n        try:\n            while True: pass\n        except: pass"
    assert first_answer(write("main.py", source)) == ({}, {"timeouts"})


def test_each_submission_has_its_own_siblings_afresh_in_each_game():
    source = """
        import lib.plan

        def agent(obs):
            from lib import plan
            return {"0-0": plan.ORDERS.pop()}
    """
    for order in ("EAST", "WEST"):
        write(f"{order}/lib/plan.py", f"ORDERS = [{order!r}]")
        write(f"{order}/main.py", source)
    for _ in range(2):
        answers = first_answer("EAST/main.py"), first_answer("WEST/main.py")
        assert answers == (({"0-0": "EAST"}, set()), ({"0-0": "WEST"}, set()))


def test_watching_seeds_a_submission_shows_its_prints_and_writes_where_it_was_told():
    write(
        "main.py",
        """
        import os, random, numpy

        def agent(obs):
            os.chdir(os.sep)
            print("thinking")
            return {"0-0": random.choice(["EAST", "WEST", "NORTH"][: numpy.random.randint(1, 4)])}
        """,
    )
    assert all("thinking" in run_evo("watch", "main.py", "--out", name).stderr for name in ("a.json", "b.json"))
    assert Path("a.json").read_text() == Path("b.json").read_text()


def test_ramming_a_crashed_opponent_loses_as_on_kaggle():
    hunter, crashing = evo.export("crawl:hunter", "hunter.py"), evo.export("crawl:farmer", "crashing.py")
    with crashing.open("a") as file:
        file.write(
            "def panic(obs, config):\n    assert not {'0-0', '0-1'} <= set(obs.robots)\n    return act(obs, config)"
        )
    collisions = 0
    for seed in range(2):
        ours = json.loads(evo.watch(hunter, opponent=crashing, seed=seed, out="game.json").read_text())
        theirs = make("crawl", configuration={"randomSeed": seed}).run([str(hunter), str(crashing)])
        assert ours["rewards"] == [state.reward for state in theirs[-1]]
        collisions += ours["rewards"][0] < 0
    assert collisions


def test_two_crashed_agents_draw():
    crashing = write("crashing.py", "def agent(obs):\n    return 1 / 0")
    assert evo.evaluate(crashing, opponent=crashing, games=2)["results"]["draws"] == 2


def test_finds_come_in_kaggles_order_and_an_episodes_configuration_makes_a_game():
    official = make("crawl", configuration={"randomSeed": 7, "crystalDensity": 0.3, "miningNodeDensity": 0.2})
    game, agent = Game(seed=7, **official.toJSON()["configuration"]), evo.load_agent("crawl:baseline,scouts=3")
    for _ in range(60):
        actions = [agent.act(game.observation(seat), game.configuration) for seat in range(2)]
        game.step(*actions)
        for seat, state in enumerate(official.step(actions)):
            for name in ("crystals", "miningNodes"):
                assert list(game.observation(seat)[name]) == list(state.observation[name])


def packed(files, name="submission.tar.gz"):
    with tarfile.open(name, "w:gz") as tar:
        for path, text in files.items():
            member = tarfile.TarInfo(path)
            member.size, member.type = len(text or ""), tarfile.SYMTYPE if text is None else tarfile.REGTYPE
            tar.addfile(member, io.BytesIO((text or "").encode()))
    return name


def test_an_archive_plays_as_its_files_do():
    farmer = evo.export("crawl:farmer", "farmer.py").read_text()
    archive = packed({"./main.py": "from lib.farmer import agent", "./lib/farmer.py": farmer}, "Submission.TAR.GZ")
    theirs, ours = evo.evaluate(archive, games=2), evo.evaluate("crawl:farmer", games=2)
    assert not any(theirs["faults"].values()) and theirs["mean_energy"] == ours["mean_energy"]


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"agent/main.py": ""}, "It has agent/main.py"),
        ({"main.py": "", "../other.py": ""}, "lies outside"),
        ({"main.py": None}, "is a link"),
        (None, "cannot be unpacked"),
    ],
)
def test_a_bad_archive_is_refused(files, cause):
    with pytest.raises(evo.InputError, match=cause):
        evo.evaluate(packed(files) if files else write("submission.tar.gz", "import os"))


def test_two_games_of_one_file_do_not_share_its_memory():
    path = write("main.py", "turns = []\ndef agent(obs):\n    turns.append(1)\n    return {'0-0': str(len(turns))}")
    one, other = (submission.Submission(path.resolve(), 0, 0) for _ in range(2))
    answers = [each(Game(0).observation(0), {"actTimeout": 3})["0-0"] for each in (one, other, one, one, other)]
    assert answers == ["1", "1", "2", "3", "2"]
