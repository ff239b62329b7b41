"""Measuring and watching Snake players on one board."""

import re
from collections.abc import Iterator, Sequence

import numpy as np

from envs.plugin import Arena, Conditions, Frame, Player, Recipe
from envs.snake.agent import NeuralAgent, ScriptedAgent
from envs.snake.game import Game, places
from envs.snake.matches import METRICS, play_genomes, play_scripted
from envs.snake.players.scripted import intended_path
from envs.snake.rules import Board, new_snake
from envs.snake.task import Settings
from genomes import InputError
from genomes.errors import unknown


def board_for(players: Sequence[Player], conditions: Conditions) -> Board:
    """The board asked for; where the user is silent, the one on which the evolved players trained."""
    conditions.allow_only("Snake", "mode", "size")
    trained = [Settings.parse(player.settings).board for player in players if not player.script] or [Board()]
    sizes, growths = {(board.rows, board.columns) for board in trained}, {board.grows for board in trained}
    if conditions.size is not None:
        if not (match := re.fullmatch(r"(\d{1,9})(?:x(\d{1,9}))?", str(conditions.size).strip().lower())):
            raise InputError(f"A size is N or ROWSxCOLUMNS, such as 10 or 8x12; got {conditions.size!r}.")
        sizes = {(int(match[1]), int(match[2] or match[1]))}
    if conditions.mode is not None:
        if conditions.mode.lower() not in ("classic", "simple"):
            raise unknown("mode", conditions.mode, ("classic", "simple"))
        growths = {conditions.mode.lower() == "classic"}
    if len(sizes) > 1 or len(growths) > 1:
        option = "--size" if len(sizes) > 1 else "--mode"
        raise InputError(f"These players trained under different conditions. Choose one with {option}.")
    board = Board(*sizes.pop(), growths.pop())
    board.check()
    return board


def _recipe(player: Player, board: Board) -> Recipe:
    if "," in player.script:
        raise InputError(f"Snake's hand-written players take no settings; got {player.label}.")
    if player.script:
        return Recipe(ScriptedAgent, (board, player.script))
    settings, network = Settings.parse(player.settings), player.networks["policy"]
    player.require(settings.interface)
    return Recipe(NeuralAgent, (board, settings.sensors, network, player.genome.tolist()))


def recipe(player: Player, conditions: Conditions) -> Recipe:
    return _recipe(player, board_for([player], conditions))


class SnakeArena(Arena):
    def __init__(self, players: Sequence[Player], conditions: Conditions) -> None:
        self.board = board = board_for(players, conditions)
        self.conditions = {"mode": "classic" if board.grows else "simple", "size": f"{board.rows}x{board.columns}"}
        self.usual_games = max(4, min(1000, 10**8 // (board.rows * board.columns) ** 2))
        for player in players:  # a player that cannot play here is refused before any game
            _recipe(player, board).build()

    def play(self, player: Player, seeds: np.ndarray) -> dict[str, np.ndarray]:
        agent, snake = _recipe(player, self.board).build(), new_snake(self.board)
        results = np.empty((1, len(seeds), len(METRICS)))
        if player.script:
            play_scripted(snake, agent.mind, seeds, results[0])
        else:
            play_genomes(snake, agent.mind, agent.brain, agent.genome[None], seeds, (0, 0), results)
        return {metric: results[0, :, [column]].T for column, metric in enumerate(METRICS)}

    def film(self, player: Player, seed: int) -> Iterator[Frame]:
        from envs.snake.drawing import NO_PATH, Scene

        agent, game = _recipe(player, self.board).build(), Game(self.board, seed)
        while not game.done:
            direction = agent.choose(game.snake)
            path = places(np.array(intended_path(game.snake, agent.mind))) if player.script else NO_PATH
            yield Scene(game.position(), path)
            game.step(direction)
        yield Scene(game.position())
