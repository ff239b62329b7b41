"""The hand-written strategies."""
