"""Tells people when bounces or complaints near a provider's limit."""

from ledger.core import Ledger
from ledger.limits.reputation import near_their_limits, tell_people


def watch_reputation(ledger: Ledger) -> bool:
    if not ledger.settings.notice_url:
        return False
    with ledger.read() as tx:
        worrying = near_their_limits(tx)
    for rate in worrying:
        with ledger.write() as tx:
            tell_people(tx, rate)
    return False
