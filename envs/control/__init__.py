"""Gymnasium's classic control tasks as `evo.Game`s, with the same physics, observations, actions and rewards."""
