"""The evolved strategy: what each network sees, and how its outputs pick an option."""
