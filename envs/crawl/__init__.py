"""Maze Crawler: `rules`, `maze` and `engine`; `players` and their `sensors`; the `task`, the `arena`, and `drawing`."""

from envs.crawl.kaggle.game import Game

__all__ = ["Game"]
