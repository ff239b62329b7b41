"""Snake: its `rules`, `sensors` and `players`. `play` offers them to training, and `duel` adds a second snake."""
