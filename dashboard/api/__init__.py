"""The routes that programs call. They take a key or a signature, never a cookie."""

from flask import Flask

from dashboard.api import account, emails, health, metrics, webhooks

BLUEPRINTS = {
    module.blueprint.name: module.blueprint
    for module in (account, emails, health, metrics, webhooks)
}


def install(app: Flask) -> None:
    for blueprint in BLUEPRINTS.values():
        app.register_blueprint(blueprint)
