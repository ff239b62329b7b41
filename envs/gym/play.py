"""Gymnasium under the Play contract. It is imported only to play, so an agent loads without the extra."""

from collections.abc import Iterator, Sequence
from functools import partial
from pkgutil import resolve_name
from typing import Any

import numpy as np

from envs.code import Code
from envs.drawing.film import Film, Frame, Frames
from envs.fixtures import Fixture, Fixtures
from envs.game.play import GamePlay
from envs.gym.agent import GymAgent, width_of
from envs.gym.settings import Settings
from envs.metrics import MOVES, SCORE
from envs.play import Names, Play, names_given_by, refuse_opponent
from envs.players import Evolved, Player, evolved_among, of_one_task
from envs.registry import TWINS
from envs.settings import NetworkSettings
from genomes.errors import InputError, needs_extra

PICTURE_SIZE = (480, 480)


class GymPlay(Play):
    Settings = Settings
    metrics = (SCORE, MOVES)
    has_own_units = True

    def __init__(self, settings: Any, code: Code) -> None:
        with needs_extra("gym", "A Gymnasium task"):
            from envs.gym.environments import Maker
            from envs.gym.spaces import describe
        self.maker = maker = Maker(settings, code)
        self.interface = {
            "observations": describe(maker.observations, with_bounds=False),
            "actions": describe(maker.actions, with_bounds=True),
        }
        self.conditions, self.can_be_watched = {"task": settings.label}, maker.can_draw

    @classmethod
    def for_training(cls, settings: Any, network: NetworkSettings, code: Code) -> Play:
        real = cls(settings, code)
        spec = real.maker.stock_spec
        has_twin = spec is not None and spec.id in TWINS
        if settings.compiled and not has_twin:
            raise InputError(f"task.compiled = true needs one of {', '.join(TWINS)}, with no task.arguments.")
        play: Play = real
        if spec and has_twin and settings.compiled is not False:
            play = TwinPlay(resolve_name(TWINS[spec.id]), settings.max_steps or spec.max_episode_steps, real)
        play.networks = {"policy": network.network(*map(width_of, real.interface.values()), precision=play.precision)}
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

    @classmethod
    def names(cls, player: Evolved) -> list[Names]:
        twin = TWINS.get(player.settings.get("id", ""))
        return [names_given_by(resolve_name(twin))] if twin else super().names(player)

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

    def try_out(self, policy: Any, seed: int) -> None:
        from envs.gym.environments import episode

        network = self.networks["policy"]
        agent = GymAgent(self.interface, network, np.zeros(network.genes))
        agent.policy = policy
        with self.maker.for_one_episode() as environment:
            for _ in episode(environment, agent, seed):
                pass

    def film(self, player: Evolved, fixture: Fixture) -> Film:
        if not self.can_be_watched:
            raise InputError(f"{self.conditions['task']} cannot be watched: it has no rgb_array render mode.")
        agent = GymAgent(self.interface, player.networks["policy"], player.genome)
        return Frames(self._frames(agent, int(fixture.seed)), lambda: agent.policy.neurons)

    def _frames(self, agent: GymAgent, seed: int) -> Iterator[Frame]:
        from PIL import Image

        from envs.drawing.scene import Scene
        from envs.gym.environments import episode

        score = 0.0
        with self.maker.make(render_mode="rgb_array") as environment:
            for step, reward in enumerate(episode(environment, agent, seed), 1):
                score += reward
                picture = Image.fromarray(np.asarray(environment.render(), np.uint8)).convert("RGB")
                picture.thumbnail(PICTURE_SIZE)
                yield Scene(picture, f"score {score:.1f}  moves {step}")


class TwinPlay(GamePlay):
    """Trains on our compiled twin of an environment. The reported figure comes from the environment itself."""

    def __init__(self, kind: type, max_steps: int | None, real: GymPlay) -> None:
        super().__init__(kind, {"max_steps": max_steps})
        self.real, self.interface, self.can_be_watched = real, real.interface, real.can_be_watched

    def for_reporting(self) -> Play:
        return self.real


def _meaning(space: Any) -> Any:
    """A description without the types of its numbers, which are nothing to a network."""
    if isinstance(space, dict):
        return {key: _meaning(value) for key, value in space.items() if key != "dtype"}
    return [_meaning(each) for each in space] if isinstance(space, list) else space
