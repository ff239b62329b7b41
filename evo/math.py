"""sin, cos, exp and tanh for an `evo.Game`. Unlike those of `math`, they run in many games at once."""

from genomes.jit.maths import cos, exp, sin, tanh

__all__ = ["cos", "exp", "sin", "tanh"]
