"""Snake for a human at a terminal."""

import asyncio
import secrets
import signal
import sys
from collections import deque
from collections.abc import Callable
from functools import partial
from typing import Any

from prompt_toolkit import Application
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.key_binding import KeyBindings
from prompt_toolkit.layout import FormattedTextControl, Layout, Window

from envs.players import Player
from envs.snake.drawing import Scene
from envs.snake.duel.game import Duel
from envs.snake.duel.play import DuelPlay
from envs.snake.game import Game
from envs.snake.rules import DIRECTIONS
from envs.snake.settings import board_for
from genomes import InputError

HELP = "arrows or WASD: steer   space or P: pause   R: restart   Q: quit"


class Session:
    """The game, and the turns typed ahead of it."""

    def __init__(self, new_game: Callable[[int], Game | Duel], seed: int | None) -> None:
        self.new_game, self.seed = new_game, seed
        self.restart()

    def restart(self) -> None:
        self.game = self.new_game(secrets.randbits(31) if self.seed is None else self.seed)
        self.turns: deque[int] = deque()
        self.paused = True

    def steer(self, direction: int) -> None:
        self.paused = False
        heading = self.turns[-1] if self.turns else self.game.snake.heading
        if (direction ^ heading) & 1 and len(self.turns) < 3:  # only a real turn takes up a move
            self.turns.append(direction)

    def toggle_pause(self) -> None:
        self.paused = not self.paused

    def tick(self) -> None:
        if not (self.paused or self.game.done):
            self.game.step(self.turns.popleft() if self.turns else self.game.snake.heading)

    def screen(self) -> StyleAndTextTuples:
        scene = Scene(self.game.position())
        board: StyleAndTextTuples = [(colour, text) for row in scene.glyphs() for text, colour in [*row, ("\n", "")]]
        return [*board, ("", f"{scene.caption}{'  paused: steer to go' * self.paused}\n{HELP}")]


def play(seed: int | None, fps: float, opponent: Player | None, **options: Any) -> str:
    """Returns the last game's caption. prompt_toolkit restores the terminal however this ends."""
    new_game: Callable[[int], Game | Duel] = (
        partial(Duel, DuelPlay.agent(opponent, **options)()) if opponent else partial(Game, board_for([], **options))
    )
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise InputError("evo play needs a terminal for its keyboard and screen. To see a game, use evo watch.")
    session, keys = Session(new_game, seed), KeyBindings()
    application: Application[None] = Application(
        Layout(Window(FormattedTextControl(session.screen, show_cursor=False))), key_bindings=keys, full_screen=True
    )
    actions: dict[tuple[str, ...], Callable[[], None]] = {
        ("p", "P", " "): session.toggle_pause,
        ("r", "R"): session.restart,
        ("q", "Q", "c-c"): application.exit,
    }
    for direction, letter in enumerate("dsaw"):
        actions[DIRECTIONS[direction], letter, letter.upper()] = partial(session.steer, direction)
    for names, action in actions.items():
        for name in names:
            keys.add(name)(lambda _, action=action: action())

    async def tick() -> None:
        while True:
            await asyncio.sleep(1 / fps)
            session.tick()
            application.invalidate()

    def begin() -> None:
        loop = asyncio.get_running_loop()
        signal.signal(signal.SIGTERM, lambda *_: loop.call_soon_threadsafe(application.exit))
        application.create_background_task(tick())

    application.run(pre_run=begin)
    return Scene(session.game.position()).caption
