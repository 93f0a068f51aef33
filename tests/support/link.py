"""A network link to a server on loopback, which counts round trips and can be slow or be cut."""

import socket
import threading
import time
from contextlib import suppress


class Link:
    def __init__(self, port, *, round_trip_seconds=0.0):
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        self._server_port, self._delay = port, round_trip_seconds
        self._sockets = []
        self.said = []  # what clients sent, in pieces

    def __enter__(self):
        threading.Thread(target=self._accept, daemon=True).start()
        return self

    def __exit__(self, *exception):
        self._sockets.append(self._listener)
        self.cut()

    def cut(self):
        """Ends the connections that are open."""
        while self._sockets:
            with suppress(OSError), self._sockets.pop() as open_socket:
                open_socket.shutdown(socket.SHUT_RDWR)

    def _accept(self):
        with suppress(OSError):
            while client := self._listener.accept()[0]:
                server = socket.create_connection(("127.0.0.1", self._server_port))
                self._sockets += client, server
                for ends in ((client, server, self.said.append), (server, client, self._wait)):
                    threading.Thread(target=self._carry, args=ends, daemon=True).start()

    def _wait(self, _piece):
        time.sleep(self._delay)

    def _carry(self, source, target, on_the_way):
        with suppress(OSError):
            target.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            while piece := source.recv(1 << 20):
                on_the_way(piece)
                target.sendall(piece)
            target.shutdown(socket.SHUT_WR)
