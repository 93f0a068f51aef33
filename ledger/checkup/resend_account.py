"""Asks Resend about the key and the senders. Only `send_twice` sends anything."""

import time
import uuid
from collections.abc import Iterator, Mapping
from datetime import timedelta

from sqlalchemy import select

from ledger.checkup.results import Result, fault, note, ok
from ledger.core import Ledger
from ledger.formats.wire import canonical
from ledger.lookups.reads import paced_read
from ledger.model import Operation
from ledger.operations.fallback import is_test_sender
from ledger.providers.interface import Outcome, Provider, ReadError, Reply, Request
from ledger.settings import Settings

RECENT_EMAILS = 5000
RECENT = timedelta(days=7)
TRIES_WHILE_THROTTLED = 3
TEST_ADDRESS = "delivered@resend.dev"

_TEST_EMAIL = {
    "from": "Sendledger <onboarding@resend.dev>",
    "to": [TEST_ADDRESS],
    "subject": "Sendledger set-up check",
    "text": "Sent twice under one key. It should arrive once.",
}


def check_key_and_senders(
    settings: Settings, provider: Provider, ledger: Ledger | None
) -> Iterator[Result]:
    try:
        domains = _domains(provider, ledger)
    except ReadError as error:
        if error.lasting:
            fix = "Create a full-access key in Resend's dashboard. Lookups need it to read."
        else:
            fix = "Check `resend.url`, the way from this machine to it, and Resend's status."
        yield fault("Resend key", str(error), fix)
        yield note("Senders", "Not checked.", "They can be once the key can read.")
        return
    yield ok("Resend key", "It has full access, so it can send and read.")
    policies = [policy for policy in settings.policy.values() if policy.provider == "resend"]
    for address in sorted({p.fallback_from for p in policies if p.fallback_from}):
        yield _check_domain("Fallback", address.rpartition("@")[2], domains)
    if senders := ledger and _recent_domains(ledger):
        yield from (_check_domain("Sender", domain, domains) for domain in senders)
    else:
        verified = ", ".join(name for name, status in domains.items() if status == "verified")
        seen = f"No recent mail to go by. Verified at Resend: {verified or 'no domain'}."
        yield note("Sender", seen, "Have your apps send from a verified domain.")


def send_twice(provider: Provider) -> Result:
    """Every replay rests on this: the same key and bytes must bring back the same id."""
    id = str(uuid.uuid4())
    request = Request(
        key=f"sl-doctor-{id}",
        body=canonical(_TEST_EMAIL),
        operation_ids=[id],
        timeout=provider.abilities.timeout,
    )
    receipts: list[str] = []
    for ordinal in ("first", "second"):
        reply = _send_patiently(provider, request)
        if reply.outcome is not Outcome.ACCEPTED:
            seen = f"The {ordinal} request ended as {reply.outcome} ({reply.error})."
            fix = "Check the key, the account's quota and Resend's status, then try again."
            return fault("Test send", f"{seen} {reply.message or ''}".strip(), fix)
        receipts += reply.receipts
    seen = f"Two requests to {TEST_ADDRESS} under one key returned {' and '.join(receipts)}"
    if len(set(receipts)) == 1:
        return ok("Test send", f"{seen}: the same id.")
    fix = (
        "Check that no proxy drops the Idempotency-Key header. Until the ids match, set "
        '`on_unknown = "lookup"` in every policy.'
    )
    return fault("Test send", f"{seen}, so a replay would duplicate mail.", fix)


def _domains(provider: Provider, ledger: Ledger | None) -> Mapping[str, str]:
    if ledger:  # within the request budget that the workers share
        return paced_read(ledger, "resend", lambda reader: reader.domains())
    assert provider.reader
    return provider.reader.domains()


def _send_patiently(provider: Provider, request: Request) -> Reply:
    for _ in range(TRIES_WHILE_THROTTLED):
        if (reply := provider.send(request)).outcome is not Outcome.THROTTLED:
            break
        time.sleep(1)
    return reply


def _recent_domains(ledger: Ledger) -> list[str]:
    newest = select(Operation.sender, Operation.provider, Operation.trial)
    with ledger.read() as tx:
        newest = newest.where(Operation.created_at > tx.now - RECENT)
        rows = tx.connection.execute(
            newest.order_by(Operation.created_at.desc()).limit(RECENT_EMAILS)
        )
        senders = {sender for sender, provider, trial in rows if provider == "resend" and not trial}
    return sorted({sender.rpartition("@")[2] for sender in senders if sender})


def _check_domain(role: str, domain: str, statuses: Mapping[str, str]) -> Result:
    if is_test_sender(f"@{domain}"):
        seen = f"{domain} reaches only the account's owner, named by `resend.account_owner`."
        return note(role, seen, "Use a domain of your own for customers' mail.")
    if domain not in statuses:
        fix = "Add and verify it at https://resend.com/domains, or send from another."
        return fault(role, f"{domain} is not a sending domain of this Resend account.", fix)
    if statuses[domain] != "verified":
        fix = "Publish the DNS records shown at https://resend.com/domains, then verify it there."
        return fault(role, f"{domain} is not verified: it is {statuses[domain]}.", fix)
    return ok(role, f"{domain} is verified.")
