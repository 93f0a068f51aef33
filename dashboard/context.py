"""How a view reaches the ledger."""

from flask import Flask, current_app

from ledger.core import Ledger


def attach(app: Flask, ledger: Ledger) -> None:
    app.extensions["ledger"] = ledger


def current_ledger() -> Ledger:
    ledger: Ledger = current_app.extensions["ledger"]
    return ledger
