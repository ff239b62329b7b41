"""The duel: two snakes, and one food."""
