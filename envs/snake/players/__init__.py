"""Snake's players. Each has a `choose` function from a position to a direction."""
