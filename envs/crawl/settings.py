"""Maze Crawler's `[task]` table."""

from typing import Annotated, Any

from pydantic import Field, PositiveInt, field_validator

from envs.crawl.bots import variants
from envs.crawl.bots.tactics import read_script
from envs.crawl.engine.rules import MAX_STEPS
from envs.crawl.kaggle.game import check_settings
from envs.crawl.networks.sensors import VERSION
from envs.settings import Table

INTERFACE = {"sensors": "crawl", "version": VERSION}


class Settings(Table):
    name: str = "crawl"
    crew_hidden: tuple[PositiveInt, ...] = (5,)
    turn_cap: int = Field(MAX_STEPS, ge=1, le=MAX_STEPS)
    farmers: tuple[str, ...] = Field(variants.FARMERS, min_length=1)
    hunters: tuple[str, ...] = Field(variants.HUNTERS, min_length=1)
    truces: tuple[Annotated[int, Field(ge=0, le=MAX_STEPS)], ...] = Field((0,), min_length=1)
    official: dict[str, Any] = Field(default_factory=dict)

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
