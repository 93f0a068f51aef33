"""The pages that people use."""

from flask import Flask
from flask.typing import ResponseReturnValue

from dashboard.problems import Problem
from ledger.core import Ledger


def install(app: Flask, ledger: Ledger) -> None:
    app.secret_key = ledger.installation.cookie_secret


def error_page(problem: Problem) -> ResponseReturnValue:
    return problem.message, problem.status, {"content-type": "text/plain"}
