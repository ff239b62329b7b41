"""What a genome is: network shapes, the flat vector and its layers, the compiled forward pass."""

from genomes.errors import InputError
from genomes.layers import flatten, unflatten
from genomes.network import Network, gene_count

__all__ = ["InputError", "Network", "flatten", "gene_count", "unflatten"]
