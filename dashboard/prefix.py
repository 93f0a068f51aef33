"""Serves the application under the path in `public_url`, whether or not the proxy strips it."""

from collections.abc import Iterable
from urllib.parse import unquote, urlsplit
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask


def serve_under(app: Flask, public_url: str) -> None:
    """Apps, probes and Prometheus that reach the port directly need no path."""
    written = urlsplit(public_url).path
    prefix = unquote(written.encode(), "latin-1")  # as WSGI spells a path
    if not prefix:
        return
    inner, routes = app.wsgi_app, app.url_map.bind("")

    def mounted(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        path, method = environ["PATH_INFO"], environ["REQUEST_METHOD"]
        if f"{path}/".startswith(f"{prefix}/"):
            rest = path.removeprefix(prefix) or "/"
            # A prefix such as /emails is also the start of routes of our own.
            if routes.test(rest, method) or not routes.test(path, method):
                environ["PATH_INFO"] = rest
        environ["SCRIPT_NAME"] = prefix
        return inner(environ, start_response)

    app.wsgi_app = mounted  # type: ignore[method-assign]
    app.config["SESSION_COOKIE_PATH"] = written  # which keeps it from the host's other sites
