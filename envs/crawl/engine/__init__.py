"""The rules, compiled: the settings, the maze, the world, the phases of a turn, and the fog."""
