"""Foresight is one network that weighs what an option leads to, and runs for each option in turn.

A lesson such as "spend nothing that you need to live" is then one weight, and not one for each option.
"""
