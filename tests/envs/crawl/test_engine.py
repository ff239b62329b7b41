from collections import Counter

import pytest
from kaggle_environments import make
from lockstep import EVERYTHING, play_in_lockstep
from support import compiles_crawl

import evo
from envs.crawl import Game
from envs.crawl.engine.actions import add_robot
from envs.crawl.engine.configuration import SETTINGS
from envs.crawl.engine.rules import MAX_ROBOTS, SCOUT

pytestmark = compiles_crawl


def test_games_are_identical_to_the_official_engines():
    each_with_something_new = (0, 1, 2, 3, 4, 5, 7, 8, 11, 13, 17, 18, 19, 22, 23)
    seen = sum(map(play_in_lockstep, each_with_something_new), Counter())
    assert set(seen) == EVERYTHING


def test_the_settings_and_their_defaults_are_the_official_ones():
    assert Game(0).configuration == dict(make("crawl").configuration)
    specification = make("crawl").specification.configuration
    assert all(least == specification[name]["minimum"] for name, (_, least, _) in SETTINGS.items())


def test_the_largest_board_gives_the_official_map():
    settings = {"width": 56, "height": 56, "visionFactory": 56, "crystalDensity": 0.9}
    official, ours = (
        make("crawl", configuration={"randomSeed": 3, **settings}).state[0].observation,
        Game(3, **settings),
    )
    assert all(ours.observation(0)[key] == official[key] for key in ("walls", "crystals", "miningNodes"))


def test_an_order_to_the_other_players_robot_is_ignored():
    game = Game(7)
    game.step({"0-1": "JUMP_NORTH"}, {})
    assert game.observation(1)["robots"]["0-1"][1:3] == [14, 2]


def test_a_full_board_drops_no_robot():
    game = Game(7, width=56, height=56)
    factories = {(robot.column, robot.row) for robot in game.world.robots[:2]}
    for cell in ((column, row) for column in range(56) for row in range(56)):
        if cell not in factories:
            add_robot(game.world, SCOUT, 0, *cell, 50)
    game.step({}, {})
    assert len(game.observation(0)["robots"]) == 56 * 56 == MAX_ROBOTS - 2
    assert len(evo.load_agent("crawl:baseline").act(game.observation(0), game.configuration)) == 56 * 56 - 1


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"width": 57}, "width must be a whole number from 6 to 56"),
        ({"episodeSteps": 10**6}, "episodeSteps must be a whole number from 2 to 2,001"),
        ({"mineRate": 1.5}, "mineRate must be a whole number"),
        ({"doorProbability": float("nan")}, "doorProbability must be a number from 0 to 1"),
        ({"crystalMinEnergy": 60}, "at most crystalMaxEnergy"),
        ({"hieght": 12}, "Did you mean 'height'"),
    ],
)
def test_a_setting_that_cannot_be_honoured_is_refused_by_name(settings, cause):
    with pytest.raises(evo.InputError, match=cause):
        Game(0, **settings)


def test_a_finished_game_takes_no_more_turns():
    game = Game(0, episodeSteps=2)
    game.step({}, {})
    with pytest.raises(evo.InputError, match="game is over"):
        game.step({}, {})
