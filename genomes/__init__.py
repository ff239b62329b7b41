"""What a genome is: the kinds of network, the flat vector and its layers, the compiled forward pass."""

from genomes.errors import InputError
from genomes.layers import flatten, unflatten
from genomes.network import Network, gene_count
from genomes.perceptron import Perceptron

__all__ = ["InputError", "Network", "Perceptron", "flatten", "gene_count", "unflatten"]
