"""The sandbox for strangers' bots and their builds. bubblewrap does all of the isolating.

`Sandbox` says what a command may see, and `bubblewrap.prepared` runs a command in one.
"""

from riflemen.judge.sandbox.view import Sandbox

__all__ = ["Sandbox"]
