"""Gymnasium under the Play contract. It is imported only to play, so an agent loads without the extra."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

import numpy as np

from envs.code import Code
from envs.film import Film, Frame, Frames
from envs.fixtures import Fixture, Fixtures
from envs.gym.agent import GymAgent, width_of
from envs.gym.settings import Settings
from envs.metrics import MOVES, SCORE
from envs.play import Play, refuse_opponent
from envs.players import Evolved, Player, evolved_among, of_one_task
from envs.settings import NetworkSettings
from genomes.errors import InputError, needs_extra

PICTURE_SIZE = (480, 480)


class GymPlay(Play):
    Settings = Settings
    metrics = (SCORE, MOVES)

    def __init__(self, settings: Any, code: Code) -> None:
        with needs_extra("gym", "A Gymnasium task"):
            from envs.gym.environments import Maker
            from envs.gym.spaces import describe
        self.maker = maker = Maker(settings, code)
        self.interface = {
            "observations": describe(maker.observations, with_bounds=False),
            "actions": describe(maker.actions, with_bounds=True),
        }
        self.conditions, self.can_be_watched = {"task": settings.id}, maker.can_draw

    @classmethod
    def for_training(cls, settings: Any, network: NetworkSettings, code: Code) -> Play:
        play = cls(settings, code)
        play.networks = {"policy": network.network(*map(width_of, play.interface.values()))}
        return play

    @classmethod
    def for_measuring(cls, players: Sequence[Player], opponent: Player | None, **options: Any) -> Play:
        refuse_opponent(opponent, "Gymnasium")
        first = of_one_task(players)
        play = cls(Settings.parse(first.settings), first.code)
        for player in evolved_among(players):
            play.admit(player)
        return play

    @classmethod
    def agent(cls, player: Any, **options: Any) -> partial[Any]:
        return partial(GymAgent, dict(player.interface), player.networks["policy"], player.genome.tolist())

    def admit(self, player: Evolved) -> None:
        if _meaning(player.interface) != _meaning(self.interface):
            player.require(self.interface)

    def play(self, players: Evolved, fixtures: Fixtures) -> np.ndarray:
        from envs.gym.environments import episode

        results = np.empty((len(players), len(fixtures), len(self.metrics)))
        for genome, games in zip(players.genomes, results, strict=True):
            agent = GymAgent(self.interface, players.networks["policy"], genome)
            for seed, result in zip(fixtures["seed"].tolist(), games, strict=True):
                with self.maker.for_one_episode() as environment:
                    rewards = list(episode(environment, agent, seed))
                result[:] = sum(rewards), len(rewards)
        return results

    def film(self, player: Evolved, fixture: Fixture) -> Film:
        if not self.can_be_watched:
            raise InputError(f"{self.conditions['task']} cannot be watched: it has no rgb_array render mode.")
        return Frames(
            self._frames(GymAgent(self.interface, player.networks["policy"], player.genome), int(fixture.seed))
        )

    def _frames(self, agent: GymAgent, seed: int) -> Iterator[Frame]:
        from PIL import Image

        from envs.gym.environments import episode
        from envs.scene import Scene

        score = 0.0
        with self.maker.make(render_mode="rgb_array") as environment:
            for step, reward in enumerate(episode(environment, agent, seed), 1):
                score += reward
                picture = Image.fromarray(np.asarray(environment.render(), np.uint8)).convert("RGB")
                picture.thumbnail(PICTURE_SIZE)
                yield Scene(picture, f"score {score:.1f}  moves {step}")


def _meaning(space: Any) -> Any:
    """A description without the types of its numbers, which are nothing to a network."""
    if isinstance(space, dict):
        return {key: _meaning(value) for key, value in space.items() if key != "dtype"}
    return [_meaning(each) for each in space] if isinstance(space, list) else space
