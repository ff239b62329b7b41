"""Users' own tasks: a Python function or a class, given as an object or named as `module:name`."""
