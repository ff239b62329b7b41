"""What is played: the Play contract, players, fixtures and metrics, and a folder for each game."""
