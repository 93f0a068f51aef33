import threading

from tests.support.processes import PATIENCE


class Gate:
    """Keeps send requests in flight at the simulator until it is opened."""

    def __init__(self, sim):
        self._reached, self._opened = threading.Event(), threading.Event()
        sim.fail_when(self._hold)

    def wait_for_a_request(self):
        assert self._reached.wait(PATIENCE)

    def open(self):
        self._opened.set()

    def _hold(self, _request):
        self._reached.set()
        self._opened.wait(PATIENCE)
