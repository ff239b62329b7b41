"""Maze Crawler's entry points for training, measuring, watching and exporting."""

from envs.crawl.arena import CrawlArena as arena
from envs.crawl.arena import recipe
from envs.crawl.task import CrawlTask as task
from envs.crawl.task import Settings

__all__ = ["Settings", "arena", "recipe", "task"]
