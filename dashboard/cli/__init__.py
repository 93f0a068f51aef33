"""The `sendledger` command."""

import os
from typing import Any

import click

from ledger.errors import LedgerError


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except LedgerError as refusal:
            raise click.ClickException(str(refusal)) from None


@click.group(cls=_Commands)
@click.version_option(package_name="sendledger")
def main() -> None:
    """An email delivery ledger with an operations dashboard."""
    os.umask(0o077)  # everything it writes holds mail or secrets
