"""Applies retention in small transactions, between which intake and sending get their turns."""

from ledger.core import Ledger
from ledger.privacy.retention import erase_old_content, purge_old_history, purge_old_records


def retain(ledger: Ledger) -> bool:
    more = False
    for chunk in (erase_old_content, purge_old_history, purge_old_records):
        with ledger.write() as tx:
            more |= chunk(tx)
    return more
