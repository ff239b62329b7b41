"""How good a player is: games on fresh seeds, means and intervals."""
