"""The game in Kaggle's terms: observations, agents, anyone's `main.py`, and replays."""
