"""How a view reaches the ledger, and names a page to the outside."""

from flask import Flask, current_app, request

from ledger.core import Ledger


def attach(app: Flask, ledger: Ledger) -> None:
    app.extensions["ledger"] = ledger


def current_ledger() -> Ledger:
    ledger: Ledger = current_app.extensions["ledger"]
    return ledger


def shareable(path: str) -> str:
    """The whole address of a page, to be given to somebody else."""
    return f"{current_ledger().settings.public_url or request.host_url.rstrip('/')}{path}"
