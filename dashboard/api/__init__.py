"""The routes that programs call. They take a key or a signature, never a cookie."""

from flask import Flask

from dashboard.api import account, emails, health, metrics, webhooks

_BLUEPRINTS = [module.blueprint for module in (account, emails, health, metrics, webhooks)]
# The names of all that answer programs. The operator API has a package of its own.
BLUEPRINTS = {"ops", *(blueprint.name for blueprint in _BLUEPRINTS)}


def install(app: Flask) -> None:
    for blueprint in _BLUEPRINTS:
        app.register_blueprint(blueprint)
