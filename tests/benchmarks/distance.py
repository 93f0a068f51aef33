"""A proxy on loopback that delays every byte, as the network to another zone would."""

import socket
import sys
import threading
import time
from contextlib import contextmanager, suppress
from queue import SimpleQueue

from tests.support.processes import Process, clean_environment


@contextmanager
def at_a_distance(port, round_trip, folder):
    """Yields a port that leads to this one. The proxy has a process of its own."""
    command = [sys.executable, "-P", __file__, str(port), str(round_trip / 2)]
    proxy = Process(command, folder, clean_environment())
    try:
        yield int(proxy.wait_for_output(r"(\d+)\n")[1])
    finally:
        proxy.destroy()


def carry(source, target, delay):
    """With threads, since an event loop's timers are no finer than a millisecond."""
    on_the_wire = SimpleQueue()

    def deliver():
        with suppress(OSError):
            for due_at, data in iter(on_the_wire.get, None):
                time.sleep(max(0, due_at - time.monotonic()))
                target.sendall(data)
            target.shutdown(socket.SHUT_WR)

    target.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    threading.Thread(target=deliver).start()
    with suppress(OSError):
        while data := source.recv(2**16):
            on_the_wire.put((time.monotonic() + delay, data))
    on_the_wire.put(None)


if __name__ == "__main__":
    with socket.create_server(("127.0.0.1", 0)) as listener:
        print(listener.getsockname()[1], flush=True)
        while True:
            near, far = listener.accept()[0], socket.create_connection(("127.0.0.1", sys.argv[1]))
            for ends in ((near, far), (far, near)):
                threading.Thread(target=carry, args=[*ends, float(sys.argv[2])]).start()
