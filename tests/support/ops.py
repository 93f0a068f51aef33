"""A script at the operator API. Every reply is checked against the OpenAPI description."""

import re

from flask.testing import FlaskClient
from jsonschema import Draft202012Validator

from dashboard.ops.openapi import describe_api
from ledger.model import Scope, User

_DESCRIPTION = {}  # the same for every test


class Script(FlaskClient):
    def call(self, method, path, /, *, expect=None, **fields):
        """The reply's JSON. It must be a success, or else have the status in `expect`."""
        carried = "query_string" if method == "GET" else "json"
        response = self.open(path, method=method, **{carried: fields or None})
        assert response.status_code in ([expect] if expect else [200, 201]), response.text
        rule, _ = self.application.url_map.bind("").match(path, method, return_rule=True)
        described = _DESCRIPTION["paths"][path_of(rule)][method.lower()]["responses"]
        reply = described["default" if expect else str(response.status_code)]
        schema = reply["content"]["application/json"]["schema"]
        Draft202012Validator(_DESCRIPTION | schema).validate(response.json)
        return response.json

    def read(self, path, /, **query):
        return self.call("GET", path, **query)

    def do(self, path, /, **body):
        return self.call("POST", path, **body)


def path_of(rule):
    """As OpenAPI writes it."""
    return re.sub(r"<(?:\w+:)?(\w+)>", r"{\1}", rule.rule)


def operator_key(rig, actor):
    if not rig.rows(User):
        rig.add_cast()
    return rig.create_key(actor.name, Scope.OPERATOR)


def script(rig, actor):
    """A client with a new operator key for one of the cast."""
    client = Script(rig.app, rig.app.response_class)
    client.key = operator_key(rig, actor)
    client.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {client.key}"
    if not _DESCRIPTION:
        with rig.app.test_request_context():
            _DESCRIPTION.update(describe_api())
    return client
