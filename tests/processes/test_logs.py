import json
import subprocess
import sys

NOISY = """
import logging, structlog, warnings
from dashboard.logs import start_logs
from ledger.errors import UnavailableError

class Leaky:
    def __del__(self):
        raise ValueError("private")

start_logs()
for error in (UnavailableError("The database is too busy."), ValueError("private")):
    try:
        raise error from KeyError("private")
    except Exception:
        structlog.get_logger().exception("duty_failed")
logging.getLogger("httpx").info("HTTP Request: POST %s", "private")
logging.getLogger("apscheduler.scheduler").warning("maximum number of running instances")
logging.getLogger("library").error("Cannot reach %s", "private")
logging.getLogger("library").error("Cannot reach private")
warnings.warn("private")
Leaky()
raise OSError("private")
"""


def test_every_way_of_writing_to_the_log_gives_one_line_of_json_that_quotes_nothing():
    written = subprocess.run([sys.executable, "-c", NOISY], capture_output=True, text=True).stderr
    outage, failure, *others = map(json.loads, written.splitlines())

    assert "private" not in written
    assert outage["exception"]["message"] == "The database is too busy."
    raised = failure["exception"]
    assert (failure["level"], raised["type"]) == ("error", "ValueError")
    assert (len(raised["frames"]), raised["cause"]["type"]) == (1, "KeyError")
    assert others[0]["template"] == "Cannot reach %s"
    events = [entry["event"] for entry in others]
    assert events == [*["library_message"] * 3, "exception_ignored", "crashed"]
