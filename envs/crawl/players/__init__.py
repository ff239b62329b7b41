"""A player's state, and its turn of thought: perception -> options -> a bot or a network -> orders -> shield."""
