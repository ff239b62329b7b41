"""One game of Snake, to be shown."""

import copy
from typing import Any

import numpy as np

from envs.code.faults import placed
from envs.drawing.film import Film
from envs.snake.agent import NeuralAgent, ScriptedAgent
from envs.snake.drawing import Scene
from envs.snake.game import Game, places
from envs.snake.matches import advance_neural, advance_scripted
from envs.snake.own.agent import OwnSensorsAgent
from envs.snake.players.neural import UNDECIDED, UNKNOWN
from envs.snake.players.scripted import intended_path


class SnakeFilm(Film):
    def __init__(self, agent: NeuralAgent | ScriptedAgent, seed: int) -> None:
        self.agent, self.game = agent, Game(agent.board, seed)

    def advance(self, moves: int) -> int:
        agent, snake = self.agent, self.game.snake
        before = int(snake.moves)
        if isinstance(agent, ScriptedAgent):
            advance_scripted(snake, agent.mind, before + moves)
        elif isinstance(agent, OwnSensorsAgent):
            with placed(agent.sense.__name__, int(snake.seed)):
                while not self.game.done and snake.moves < before + moves:
                    self.game.step(agent.choose(snake))
        else:
            advance_neural(snake, agent.mind, agent.atlas, agent.brain, agent.genome, before + moves)
        return int(snake.moves) - before

    def frame(self) -> Scene:
        if isinstance(self.agent, NeuralAgent) or self.game.done:
            return Scene(self.game.position())
        mind: Any = np.array(self.agent.mind)[()]  # a copy: looking ahead must not move the plan on
        return Scene(self.game.position(), places(np.array(intended_path(self.game.snake, mind), int)))

    def neurons(self) -> np.ndarray | None:
        """A twin of the agent makes the coming move. Of the moves that it scores, this is the best."""
        if isinstance(self.agent, ScriptedAgent) or self.game.done:
            return None
        twin: Any = copy.copy(self.agent)
        twin.mind, twin.brain = np.array(twin.mind)[()], twin.brain._replace(neurons=twin.brain.neurons.copy())
        twin.mind.rankings[:] = UNKNOWN
        firings: list[tuple[float, np.ndarray]] = []
        while twin.ask(self.game.snake) == UNDECIDED:
            twin.answer()
            if not firings or twin.mind.best_score > firings[-1][0]:
                firings.append((twin.mind.best_score, twin.brain.neurons.copy()))
        return firings[-1][1] if firings else None
