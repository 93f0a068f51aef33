"""Stands in for Acme's chat and its customers' mailboxes, and shows what reached each."""

import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime

from flask import Flask, Response, request
from werkzeug.serving import make_server

from dashboard.cli.demo.relay import Relay
from ledger.formats.wire import OPERATION_TAG
from simulator import Simulator


class Outside:
    def __init__(self, resend: Simulator, relay: Relay) -> None:
        self._resend = resend
        self._relay = relay
        self._notices: list[tuple[datetime, str]] = []
        self._port = 0
        self._app = Flask(__name__)
        self._app.post("/chat")(self._take_notice)
        self._app.get("/chat")(self._show_notices)
        self._app.get("/inbox")(self._show_inbox)

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self._port}"

    @contextmanager
    def serving(self) -> Iterator[None]:
        """On the same port each time."""
        server = make_server("127.0.0.1", self._port, self._app, threaded=True)
        self._port = server.server_port
        thread = threading.Thread(target=server.serve_forever, args=[0.05], daemon=True)
        thread.start()
        try:
            yield
        finally:
            server.shutdown()
            thread.join()

    def _take_notice(self) -> str:
        self._notices.append((self._resend.now(), request.get_json()["text"]))
        return "ok"

    def _show_notices(self) -> Response:
        return _newest_first(self._notices)

    def _show_inbox(self) -> Response:
        by_resend = [
            (
                mail.created_at,
                f"{mail.tags.get(OPERATION_TAG, '-'):36}  {mail.to[0]}  {mail.subject}",
            )
            for mail in self._resend.inbox.copy()
        ]
        by_relay = [
            (mail.at, f"{mail.operation_id}  {mail.to}  {mail.subject}  (by the relay)")
            for mail in self._relay.inbox.copy()
        ]
        return _newest_first(sorted(by_resend + by_relay))


def _newest_first(entries: Iterable[tuple[datetime, str]]) -> Response:
    lines = [f"{moment:%a %H:%M:%S} UTC  {text}\n" for moment, text in entries]
    return Response("".join(reversed(lines)), mimetype="text/plain")
