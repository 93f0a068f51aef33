"""Runs every check that can still be run, however much is broken."""

from collections.abc import Iterator
from contextlib import ExitStack, closing

from ledger.checkup import installation, resend_account
from ledger.checkup.results import Result, Status, fault, note, ok
from ledger.checkup.webhooks import check_webhooks
from ledger.core import Ledger
from ledger.errors import ConflictError, LedgerError, NotFoundError, UnavailableError
from ledger.providers.configured import configured_providers
from ledger.settings import Settings, SettingsError, load_settings
from ledger.storage.schema import require_current


def examine(*, send_test: bool) -> Iterator[Result]:
    try:
        settings = load_settings()
    except SettingsError as error:
        yield fault("Settings", str(error), "Correct that and run this again, to check the rest.")
        return
    yield from installation.check_settings(settings)
    with ExitStack() as stack:
        try:
            ledger = stack.enter_context(closing(Ledger(settings)))
            require_current(ledger.database)  # a check must not create or migrate what it checks
            ledger.prove_writable()
        except LedgerError as error:
            yield fault("Database", str(error), _DATABASE_FIXES[type(error)])
            yield note("Worker", "Not checked, and nor are webhooks.", "Fix the database first.")
            yield from _check_resend(settings, None, send_test=send_test)
            return
        yield ok("Database", f"{ledger.database.location} takes writes.")
        with ledger.read() as tx:
            results = list(installation.check_ledger(tx))
        yield from results
        yield from _check_resend(settings, ledger, send_test=send_test)


def _check_resend(
    settings: Settings, ledger: Ledger | None, *, send_test: bool
) -> Iterator[Result]:
    if not send_test and all(policy.provider != "resend" for policy in settings.policy.values()):
        return
    if not settings.secret("RESEND_API_KEY"):
        fix = "Create a full-access key in Resend's dashboard, and export it as RESEND_API_KEY."
        yield fault("Resend key", "RESEND_API_KEY is not set.", fix)
        return
    with closing(configured_providers(settings)["resend"]) as provider:
        yield from resend_account.check_key_and_senders(settings, provider, ledger)
        tested_at = None
        if send_test:
            began_at = ledger.clock.now() if ledger else None
            yield (result := resend_account.send_twice(provider))
            tested_at = began_at if result.status is Status.OK else None
    if ledger:
        yield check_webhooks(ledger, tested_at)


_DATABASE_FIXES: dict[type[LedgerError], str] = {
    UnavailableError: "Check `data_dir` or `database_url`, the server, its disk and permissions.",
    ConflictError: "Install the version that wrote it, or a later one.",
    NotFoundError: "Check `data_dir` or `database_url`. If it is right, start `sendledger serve`.",
    SettingsError: "Correct `database_url`.",
}
