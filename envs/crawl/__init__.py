"""Maze Crawler. A turn runs from `engine` through `perception` and `options` to `bots` or `networks`, and back."""

from envs.crawl.kaggle.game import Game

__all__ = ["Game"]
