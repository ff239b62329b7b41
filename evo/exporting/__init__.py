"""Players as agents: in this process, or as a file of their own."""
