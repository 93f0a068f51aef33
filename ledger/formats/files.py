"""An attachment's content as it is stored and sent to Resend: base64, but for an invitation."""

import re
from base64 import b64encode

_CALENDAR = re.compile(r"[\ufeff\s]{0,9}BEGIN:VCALENDAR", re.IGNORECASE)


def is_plain_calendar(content: str) -> bool:
    """Laravel sends these as text on purpose, since Resend has garbled them in base64."""
    return bool(_CALENDAR.match(content))


def in_base64(content: str) -> str:
    return b64encode(content.encode()).decode() if is_plain_calendar(content) else content


def size_of(content: str) -> int:
    """Of the file, in bytes."""
    encoded = in_base64(content)
    return len(encoded) // 4 * 3 - encoded[-2:].count("=")
