"""Posts queued messages to their endpoints, and retries within limits."""

from dataclasses import dataclass
from datetime import timedelta

import httpx
from sqlalchemy import select, update

from ledger.access.audit import Actor, audit
from ledger.access.tokens import digest
from ledger.core import Ledger, Transaction
from ledger.formats.signatures import sign
from ledger.model import Message, Role
from ledger.notifications.messages import PEOPLE
from ledger.settings import Settings

TIMEOUT_SECONDS = 5
# Keeps other workers off a message, and brings it back if this one dies.
LEASE = timedelta(minutes=2)
ROUND = 20
# Resend's own schedule, which apps' handlers already live with.
RETRY_WAITS = [timedelta(seconds=s) for s in (5, 300, 1800, 7200, 18_000, 36_000, 36_000)]


@dataclass(frozen=True)
class Endpoint:
    app: str
    url: str
    secret: str | None = None


def endpoints(settings: Settings) -> list[Endpoint]:
    found = [
        Endpoint(name, app.events_url, settings.secret(app.events_secret_env))
        for name, app in settings.app.items()
        if app.events_url and app.events_secret_env
    ]
    if settings.notice_url:
        found.append(Endpoint(PEOPLE, settings.notice_url.get_secret_value()))
    return found


def deliver_round(ledger: Ledger, client: httpx.Client, endpoint: Endpoint) -> bool:
    """Post some due messages, at least once each. Returns whether to go straight on."""
    with ledger.read() as tx:
        if not _due(tx, endpoint):
            return False
    with ledger.write() as tx:
        messages, leased_until = _due(tx, endpoint), tx.now + LEASE
        for message in messages:
            message.due_at = leased_until

    errors: dict[int, str | None] = {}
    for message in messages:
        errors[message.seq] = _post(ledger, client, endpoint, message)
        if errors[message.seq] or ledger.clock.now() > leased_until - LEASE / 2:
            break  # the endpoint is in trouble: leave it be until the next pass

    with ledger.write() as tx:
        leased = select(Message).where(Message.seq.in_([message.seq for message in messages]))
        for message in tx.session.scalars(leased.filter_by(due_at=leased_until)):
            if message.seq in errors:
                _note_try(tx, message, errors[message.seq])
            else:
                message.due_at = tx.now
    return not any(errors.values())


def retry_failed(tx: Transaction, actor: Actor, app: str) -> None:
    """Try an endpoint's failing and abandoned messages again now."""
    actor.require(Role.ONCALL)
    failed = update(Message).where(Message.app == app, Message.error.is_not(None))
    tx.connection.execute(failed.values(due_at=tx.now, tries=0))
    audit(tx, actor, "retry_events", app or "notices")


def _due(tx: Transaction, endpoint: Endpoint) -> list[Message]:
    due = select(Message).where(Message.app == endpoint.app, Message.due_at <= tx.now)
    return list(tx.session.scalars(due.order_by(Message.due_at).limit(ROUND)))


def _post(ledger: Ledger, client: httpx.Client, endpoint: Endpoint, message: Message) -> str | None:
    """Returns what went wrong, in words that do not give away the URL."""
    assert message.body
    headers = {"content-type": "application/json"}
    if endpoint.secret:
        id = f"msg_{digest(message.key)[:27]}"
        headers |= sign(message.body, id=id, at=ledger.clock.now(), secret=endpoint.secret)
    try:
        with client.stream(
            "POST", endpoint.url, content=message.body, headers=headers, timeout=TIMEOUT_SECONDS
        ) as response:
            return None if response.is_success else f"HTTP {response.status_code}"
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        return type(error).__name__


def _note_try(tx: Transaction, message: Message, error: str | None) -> None:
    message.error, message.due_at = error, None
    if error is None:
        message.body = None
    elif message.tries < len(RETRY_WAITS):
        message.due_at = tx.now + RETRY_WAITS[message.tries]
    message.tries += 1
    tx.totals.count(f"outbox.{'failed' if error else 'delivered'}")
