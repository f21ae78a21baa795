"""The user's machine: child processes, and the cache of things that were built on it."""
