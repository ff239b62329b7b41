"""`evo.Game`: a game written once in plain Python, which is compiled and played in lanes.

`base` is what a user sees, and `schema` reads their class. `state` and `compiling` turn it into machine
code, which `runner` plays. `python` plays the class itself.
"""
