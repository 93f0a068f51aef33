import socket
import sys
from contextlib import ExitStack
from urllib.parse import urlsplit

from dashboard.cli.webserver import THREADS
from tests.support.rig import email

HASTY = """
from dashboard.cli import main, webserver
webserver.STALL_SECONDS = 1
main()
"""


def test_clients_that_vanish_in_mid_request_do_not_stop_intake(site):
    site.command = (sys.executable, "-c", HASTY)
    server = site.serve("web")
    address = ("127.0.0.1", urlsplit(server.url).port)

    with ExitStack() as stalled:
        for _ in range(THREADS):
            stalled.enter_context(socket.create_connection(address)).sendall(b"POST /emai")
        assert site.api(server).post("/emails", json=email()).status_code == 200
