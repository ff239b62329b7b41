import os
import pty
import select
import signal
import subprocess
import termios
from functools import partial

import gymnasium
import pytest
from gymnasium.utils.env_checker import check_env
from support import EVO, run_evo, wait_until

from envs.snake.game import Game
from envs.snake.keyboard import Session
from envs.snake.rules import DOWN, LEFT, RIGHT, Board

ID = "envs.snake.environment:evoplay/Snake-v0"


def test_the_environment_passes_gymnasiums_checker():
    check_env(gymnasium.make(ID, rows=6, columns=8).unwrapped)


def test_dying_terminates_and_the_cap_truncates():
    environment = gymnasium.make(ID, rows=4, columns=4, mode="simple")
    environment.reset(seed=0)
    assert [environment.step(RIGHT)[1:4] for _ in range(2)][-1] == (-1, True, False)
    environment.reset(seed=0)
    assert [environment.step((move + 1) % 4)[2:4] for move in range(400)][-2:] == [(False, False), (False, True)]


def test_quick_turns_are_queued_and_a_pause_holds_the_game():
    session = Session(partial(Game, Board()), seed=1)
    session.tick()
    assert session.game.snake.moves == 0
    for direction in (LEFT, DOWN, DOWN, LEFT):  # the reverse and the repeat take up no move
        session.steer(direction)
    session.tick()
    session.tick()
    session.toggle_pause()
    session.tick()
    assert session.game.position().body.tolist() == [[6, 1], [6, 2], [5, 2]]
    session.restart()
    assert session.game.snake.moves == 0


@pytest.mark.parametrize("ending", [b"q", b"\x03", signal.SIGTERM])
def test_play_restores_the_terminal_however_it_ends(ending):
    ours, theirs = pty.openpty()
    before, screen = termios.tcgetattr(theirs), bytearray()

    def shows(text):
        if select.select([ours], [], [], 0.05)[0]:
            screen.extend(os.read(ours, 65536))
        return text in screen

    environment = os.environ | {"TERM": "xterm"}
    with subprocess.Popen([*EVO, "play", "--fps", "50"], stdin=theirs, stdout=theirs, env=environment) as process:
        wait_until(lambda: shows(b"paused"))
        assert termios.tcgetattr(theirs) != before
        os.write(ours, b"\x1b[A")
        wait_until(lambda: shows(b"dead"))
        os.write(ours, ending) if isinstance(ending, bytes) else process.send_signal(ending)
        wait_until(lambda: shows(b"\x1b[?1049l"))  # back from the alternate screen
    assert process.returncode == 0 and termios.tcgetattr(theirs) == before


def test_play_says_that_it_needs_a_terminal():
    assert "needs a terminal" in run_evo("play").stderr
