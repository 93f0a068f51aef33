"""The simulator plays any provider, by offering only what that provider declares."""

from contextlib import closing
from dataclasses import replace
from datetime import timedelta

from ledger.providers.interface import Provider
from ledger.providers.resend import ResendProvider
from ledger.providers.section import ProviderSection
from simulator import Simulator

TIMEOUT = timedelta(seconds=0.5)  # the one wait that passes in real time


def stand_in(section: ProviderSection, sim: Simulator) -> Provider:
    """The real adapter is only asked what it can do. It gets no true secret, and no request."""
    with closing(section.connect(dict.fromkeys(section.secret_variables, "drill"))) as real:
        declared = real.abilities
    actor = ResendProvider(
        api_key=sim.api_key, url=sim.url, timeout=TIMEOUT, key_window=sim.key_window, price=0
    )
    actor.title = real.title
    actor.abilities = replace(
        declared,
        batch_size=min(declared.batch_size, actor.abilities.batch_size),
        rate_limit=actor.abilities.rate_limit,
        timeout=TIMEOUT,
    )
    if declared.key_window is None:
        sim.deduplicate = False
    else:
        sim.key_window = max(sim.key_window, declared.key_window)
    if real.reader and actor.reader:
        actor.reader.settle, actor.reader.retention = real.reader.settle, real.reader.retention
    else:
        actor.reader = None
    if real.suppressions is None:
        actor.suppressions = None
    if real.test_email is None:
        actor.test_email = None
    return actor
