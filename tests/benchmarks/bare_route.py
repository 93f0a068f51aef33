"""The yardstick for intake: a Flask route that does one durable insert, on the same web server."""

import sqlite3
import threading
import uuid
from contextlib import nullcontext
from functools import partial

from flask import Flask, request

from dashboard.cli.processes import run
from dashboard.server.gateway import serving_http
from dashboard.server.sockets import listen, url_of
from ledger.settings import Settings

app = Flask(__name__)
local = threading.local()


def connect():
    database = sqlite3.connect("bare.db", timeout=60, isolation_level=None)
    database.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL")
    return database


@app.post("/emails")
def store():
    if not hasattr(local, "database"):
        local.database = connect()
    id = str(uuid.uuid4())
    local.database.execute("INSERT INTO emails VALUES (?, ?)", (id, request.get_data()))
    return {"id": id}


if __name__ == "__main__":
    database = connect()
    database.execute("CREATE TABLE emails (id TEXT PRIMARY KEY, body BLOB)")
    database.close()
    listener = listen("127.0.0.1", 0)
    print(url_of(listener), flush=True)
    http = partial(serving_http, listener, lambda _: app)
    run(Settings(data_dir="."), {listener: http}, web_processes=1, beside=nullcontext)
