"""Loads a Snake champion into an agent, asks it for a move, and scores it.

Usage: python scripts/load_champion.py [RUN.h5]
"""

import sys

import evo

if __name__ == "__main__":
    player = sys.argv[1] if len(sys.argv) > 1 else "checkpoints/first.h5"
    agent = evo.load_agent(player)
    print("Its move:", agent.act(body=[(5, 2), (5, 1), (5, 0)], food=(1, 7)))
    report = evo.evaluate(player, games=1000)
    print(f"On 1,000 fresh games: {report['mean_score']:.1f} points in {report['mean_moves']:.0f} moves")
