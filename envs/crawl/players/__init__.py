"""Maze Crawler's players. Each layer uses only those before it:

hazards -> terrain, enemy (memory) -> routes -> options -> a strategy -> conduct -> shield. `turn` runs them.
"""
