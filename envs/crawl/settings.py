"""Maze Crawler's `[task]` table."""

from typing import Annotated, Any, Literal

from pydantic import Field, PositiveInt, field_validator

from envs.crawl.bots import variants
from envs.crawl.bots.tactics import read_script
from envs.crawl.engine.rules import MAX_STEPS
from envs.crawl.kaggle.game import check_settings
from envs.registry import AGENT_SUFFIXES
from envs.settings import LEAGUE, Opponents, Table

MOST_DRAWN = 4000

Division = Literal["baseline", "farmers", "hunters", "champions"]
Games = Annotated[int, Field(ge=1, le=8)]


class Settings(Table):
    of_origin = ("instincts",)

    name: str = "crawl"
    crew_hidden: tuple[PositiveInt, ...] = (5,)
    instincts: bool = False
    turn_cap: int = Field(MAX_STEPS, ge=1, le=MAX_STEPS)
    opponents: Opponents = (LEAGUE,)
    file_share: float = Field(0.002, gt=0, le=1)
    farmers: tuple[str, ...] = Field(variants.FARMERS, min_length=1)
    hunters: tuple[str, ...] = Field(variants.HUNTERS, min_length=1)
    drawn: int = Field(0, ge=0, le=MOST_DRAWN)  # further farmers and hunters, with random settings
    games: dict[Division, Games] = Field(default_factory=dict)
    truces: tuple[Annotated[int, Field(ge=0, le=MAX_STEPS)], ...] = Field((0,), min_length=1)
    official: dict[str, Any] = Field(default_factory=dict)

    def unused(self) -> dict[str, str]:
        of_league = [] if LEAGUE in self.opponents else ["farmers", "hunters", "drawn"]
        reasons = dict.fromkeys(of_league, f'task.opponents leaves out "{LEAGUE}"')
        has_file = any(name.lower().endswith(AGENT_SUFFIXES) for name in self.opponents)
        return reasons | ({} if has_file else {"file_share": "task.opponents names no agent file"})

    @field_validator("farmers", "hunters")
    @classmethod
    def _are_scripts(cls, scripts: tuple[str, ...]) -> tuple[str, ...]:
        for script in scripts:
            read_script(script)
        return scripts

    @field_validator("official")
    @classmethod
    def _are_official(cls, settings: dict[str, Any]) -> dict[str, Any]:
        check_settings(settings)
        return settings
