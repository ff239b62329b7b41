"""Charts mean moves per generation, for one run or several.

Usage: python scripts/plot.py [RUN.h5...]
"""

import sys

import evo

if __name__ == "__main__":
    print("Wrote", evo.plot(sys.argv[1:] or ["checkpoints/first.h5"]))
