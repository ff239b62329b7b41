"""Reads weights in the JSON form in which the article's program saves them."""

import json
from pathlib import Path

import numpy as np

from envs.snake.settings import MODES
from genomes import InputError, flatten
from genomes.errors import unknown
from genomes.network import Networks

LAYERS = ("IntermediateNeurons", "OutputNeurons")


def preset_for(mode: str) -> str:
    if mode.lower() not in MODES:
        raise unknown("mode", mode, MODES)
    return f"snake-{mode.lower()}"


def read_weights(path: Path, networks: Networks) -> np.ndarray:
    try:
        document = json.loads(path.read_bytes())
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is not JSON: {error}.") from None
    matrices = {key.lower(): value for key, value in document.items()} if isinstance(document, dict) else {}
    for name in LAYERS:
        if name.lower() not in matrices:
            raise InputError(f"{path} has no {name!r}. It must be an object with the matrices {' and '.join(LAYERS)}.")
    try:
        return flatten(networks, {"policy": [{"weights": matrices[name.lower()]} for name in LAYERS]})
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
