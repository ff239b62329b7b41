"""Reproduces the tables of "Snake Game: AI vs A*" by Zaqueu Cavalcante, beside its published figures.

Usage: python scripts/article_tables.py [--games N] [--largest SIDE] [--weights FOLDER]

With --weights, the neural players are the article's own, from article-simple.json and article-classic.json
in that folder. Without it they are trained here, by the article's algorithm.
"""

import argparse
import tempfile
import time
from pathlib import Path

import evo
from evo.cli.reports import table

PUBLISHED = {  # mean (least to most), where the article gives them
    ("simple", "Dummy"): {"wins": "100%", "score": "97", "moves": "678 (581-812)"},
    ("simple", "Neural"): {"wins": "100%", "score": "97", "moves": "958 (817-1099)"},
    ("simple", "Star"): {"wins": "100%", "score": "97", "moves": "765 (631-901)"},
    ("classic", "Dummy"): {"wins": "0%", "score": "19 (up to 43)", "moves": "-"},
    ("classic", "Neural"): {"wins": "0%", "score": "34 (17-74)", "moves": "874 (355-2500)"},
    ("classic", "Star"): {"wins": "100%", "score": "97", "moves": "1332 (899-1744)"},
}
PUBLISHED_LARGE = {
    10: (1140, "0.2 s"),
    20: (13623, "2 s"),
    30: (69296, "25 s"),
    40: (226289, "3 min"),
    50: (616980, "18 min"),
}


def contest(games: int, weights: Path | None, folder: Path) -> list[tuple[str, ...]]:
    rows: list[tuple[str, ...]] = [("mode", "player", "wins", "article", "score", "article", "moves", "article")]
    for (mode, name), published in PUBLISHED.items():
        player: str | evo.Run = f"snake:{name.lower()}"
        if name == "Neural" and weights:
            player = evo.import_weights(weights / f"article-{mode}.json", mode=mode, out=folder / f"{mode}.h5")
        elif name == "Neural":
            player = evo.train(f"snake-{mode}", generations=min(games, 1000), out=folder / f"{mode}.h5")
        report = evo.evaluate(player, games=games, mode=mode)
        score, moves = (
            f"{report[f'mean_{each}']:.1f} ({report[f'min_{each}']:.0f}-{report[f'max_{each}']:.0f})"
            for each in ("score", "moves")
        )
        wins = f"{report['win_rate']:.1%}"
        rows.append((mode, name, wins, published["wins"], score, published["score"], moves, published["moves"]))
    return rows


def larger_boards(largest: int) -> list[tuple[str, ...]]:
    rows: list[tuple[str, ...]] = [("board", "score", "moves", "article", "time", "article")]
    for side, (moves, duration) in PUBLISHED_LARGE.items():
        if side <= largest:
            started = time.perf_counter()
            report = evo.evaluate("snake:star", games=1, size=side)
            measured = f"{report['mean_score']:,.0f}", f"{report['mean_moves']:,.0f}"
            rows.append((report["size"], *measured, f"{moves:,}", f"{time.perf_counter() - started:.2f} s", duration))
    return rows


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--games", type=int, default=1000, help="per player; also caps the generations of training")
    parser.add_argument("--largest", type=int, default=50)
    parser.add_argument("--weights", type=Path)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        print(
            f"10x10, {options.games:,} games each",
            *table(contest(options.games, options.weights, Path(scratch))),
            sep="\n",
        )
    print("Star, one classic game on each board", *table(larger_boards(options.largest)), sep="\n")
