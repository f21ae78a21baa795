"""The user's machine: its terminal, files and processes, and the cache of what was built on it."""
