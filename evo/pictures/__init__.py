"""Charts of runs and of results, and films of games."""
