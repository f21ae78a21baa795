"""Random numbers that are the same on every machine and Python version."""

from hashlib import shake_256


class Dice:
    """Each throw is a hash of the key and a counter, so no throw gives the key away."""

    def __init__(self, key: bytes) -> None:
        self._key = key
        self._throws = 0

    def bytes(self, count: int) -> bytes:
        self._throws += 1
        return shake_256(b"%d:%b" % (self._throws, self._key)).digest(count)

    def between(self, least: int, most: int) -> int:
        """Both ends included."""
        return least + int.from_bytes(self.bytes(8), "big") % (most - least + 1)
