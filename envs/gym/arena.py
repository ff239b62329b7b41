"""Measuring and watching players in a Gymnasium environment."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import gymnasium
import numpy as np
from PIL import Image
from rich.text import Text

from envs.canvas import CAPTION_HEIGHT, canvas
from envs.episodes import TaskArena, blueprint_of, require_one_task
from envs.gym.agent import GymAgent
from envs.gym.settings import Settings
from envs.gym.task import GymTask, episode, make_environment
from envs.plugin import Conditions, Frame, Player
from genomes import InputError

PICTURE_SIZE = (480, 480)
TERMINAL_SIZE = (72, 44)  # in pixels, two to a character


class Scene(NamedTuple):
    picture: Image.Image
    caption: str

    def image(self) -> Image.Image:
        image = canvas(*self.picture.size, self.caption)[0].convert("RGB")
        image.paste(self.picture, (0, CAPTION_HEIGHT))
        return image

    def text(self) -> Text:
        small = self.picture.copy()
        small.thumbnail(TERMINAL_SIZE)
        pixels, text = np.asarray(small), Text(no_wrap=True)
        for upper, lower in zip(pixels[::2], pixels[1::2], strict=False):
            for top, bottom in zip(upper, lower, strict=True):
                text.append("\N{UPPER HALF BLOCK}", f"#{top.tobytes().hex()} on #{bottom.tobytes().hex()}")
            text.append("\n")
        return text.append(self.caption)


class GymArena(TaskArena):
    def __init__(self, players: Sequence[Player], conditions: Conditions) -> None:
        conditions.allow_only("Gymnasium")
        self.settings = Settings.parse(require_one_task(players))
        super().__init__({player: GymTask(self.settings, blueprint_of(player)) for player in players}, self.settings.id)

    def film(self, player: Player, seed: int) -> Iterator[Frame]:
        agent, score = GymAgent(player.interface, player.networks["policy"], player.genome.tolist()), 0.0
        with make_environment(self.settings, render_mode="rgb_array") as environment:
            for step, reward in enumerate(episode(environment, agent, seed), 1):
                score += reward
                yield Scene(self._picture(environment), f"score {score:.1f}  moves {step}")

    def _picture(self, environment: gymnasium.Env) -> Image.Image:
        if "rgb_array" not in environment.metadata.get("render_modes", ()):
            raise InputError(f"{self.settings.id} cannot be watched: it has no rgb_array render mode.")
        picture = Image.fromarray(np.asarray(environment.render(), np.uint8)).convert("RGB")
        picture.thumbnail(PICTURE_SIZE)
        return picture
