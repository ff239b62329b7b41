"""A user's own sensors and fitness, on our rules."""
