"""Programs that tests need from the machine."""

import os

import pytest


def required(found, name):
    """A missing program skips its tests on a laptop, and fails them in CI."""
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")
    return found
