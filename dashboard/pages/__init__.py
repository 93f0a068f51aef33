"""The pages that people use."""

from flask import Flask, render_template
from flask.typing import ResponseReturnValue
from werkzeug.http import HTTP_STATUS_CODES
from werkzeug.routing import IntegerConverter

from dashboard.pages import (
    admin,
    audit,
    content,
    exports,
    guard,
    operations,
    overview,
    runs,
    sign_in,
    spend,
    triage,
    warnings,
    wording,
)
from dashboard.problems import Problem
from ledger.core import Ledger


class _Seq(IntegerConverter):
    """A row's number in a path, short enough for the database to take."""

    regex = r"[0-9]{1,15}"


def install(app: Flask, ledger: Ledger) -> None:
    app.url_map.converters["seq"] = _Seq
    guard.install(app, ledger)
    wording.install(app, ledger)
    app.register_blueprint(sign_in.blueprint)
    app.register_blueprint(overview.blueprint)
    app.register_blueprint(operations.blueprint)
    app.register_blueprint(triage.blueprint)
    app.register_blueprint(runs.blueprint)
    app.register_blueprint(warnings.blueprint)
    app.register_blueprint(spend.blueprint)
    app.register_blueprint(audit.blueprint)
    app.register_blueprint(exports.blueprint)
    app.register_blueprint(admin.blueprint)
    app.register_blueprint(content.blueprint)


def error_page(problem: Problem) -> ResponseReturnValue:
    """Reads nothing from the database, which may be what failed."""
    heading = HTTP_STATUS_CODES[problem.status].capitalize()
    return render_template("error.html", problem=problem, heading=heading), problem.status
