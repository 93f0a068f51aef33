"""Health checks, open to all."""

from flask import Blueprint, current_app

from dashboard.context import current_ledger
from ledger.checkup.readiness import Readiness

blueprint = Blueprint("health", __name__)
blueprint.record_once(lambda state: state.app.extensions.update(readiness=Readiness()))


@blueprint.get("/healthz")
def alive() -> dict[str, str]:
    return {"status": "alive"}


@blueprint.get("/readyz")
def ready() -> dict[str, str]:
    """Ready means that intake can store mail, whatever the provider is doing."""
    current_app.extensions["readiness"].require(current_ledger())
    return {"status": "ready"}
