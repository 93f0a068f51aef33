"""Keys and the tokens of logins are stored only as hashes."""

import hashlib


def digest(secret: str) -> str:
    """A fast hash is enough for a secret that is long and random."""
    return hashlib.sha256(secret.encode()).hexdigest()
