"""Snake: `rules`, `sensors`, `players`, the training `task`, the `arena`, and `drawing`."""
