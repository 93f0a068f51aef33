"""Health checks, open to all."""

from flask import Blueprint

from dashboard.context import current_ledger

blueprint = Blueprint("health", __name__)


@blueprint.get("/healthz")
def alive() -> dict[str, str]:
    return {"status": "alive"}


@blueprint.get("/readyz")
def ready() -> dict[str, str]:
    """Ready means that intake can store mail, whatever the provider is doing."""
    current_ledger().prove_writable()
    return {"status": "ready"}
