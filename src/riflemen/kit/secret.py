"""A secret: a text from which cases are made that nobody else can make."""

from riflemen.errors import InputError
from riflemen.text import warn

EXAMPLE_SECRET = "a long text that only you know"
_SECRET_LENGTH, _SECRET_VARIETY = 20, 8


def why_guessable(secret: str) -> str | None:
    """What makes this a poor secret, if anything plain does."""
    if secret.strip().lower() == EXAMPLE_SECRET:
        return "it is the example from the manual"
    if len(secret.strip()) < _SECRET_LENGTH:
        return f"it has fewer than {_SECRET_LENGTH} characters"
    if len(set(secret)) < _SECRET_VARIETY:
        return f"it has fewer than {_SECRET_VARIETY} different characters"
    return None


def secret_key(secret: str) -> bytes:
    """What the cases are made from. It refuses an empty secret, and warns of a poor one."""
    from hashlib import pbkdf2_hmac  # both are slow to import
    from secrets import token_hex

    if not secret.strip():
        raise InputError("the secret is empty; give a long text that nobody would guess")
    if reason := why_guessable(secret):
        warn(
            f"this secret can be guessed, because {reason}. Whoever guesses it can make your "
            f"validators. Here is a random one to use: {token_hex(16)}"
        )
    # Slow on purpose: whoever learns one case cannot try secrets quickly to get the others.
    return pbkdf2_hmac("sha256", secret.encode(errors="surrogatepass"), b"validators", 200_000)
