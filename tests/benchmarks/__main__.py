import os
import platform
import sys
import tempfile
import time
import traceback
from pathlib import Path

import click

from dashboard.logs import silence_logs
from tests.benchmarks import (
    drain,
    events,
    exports,
    footprint,
    intake,
    lanes,
    latency,
    lookups,
    million,
    promise,
    smtp_intake,
    soak,
    storage,
    triage,
    under_load,
    whole_life,
)
from tests.benchmarks.lab import Figure, Lab
from tests.support.postgres import Cluster

BENCHMARKS = {
    module.__name__.rpartition(".")[2]: module.measure
    for module in (
        whole_life,
        drain,
        events,
        intake,
        smtp_intake,
        under_load,
        latency,
        million,
        lanes,
        triage,
        lookups,
        exports,
        footprint,
        storage,
        soak,
        promise,
    )
}


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(list(BENCHMARKS)))
@click.option(
    "--against",
    type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path),
    help="Another checkout, with which to compare the whole life and intake.",
)
def main(names, against):
    """Run these benchmarks, or all of them. Exits non-zero if a target is missed."""
    silence_logs()
    click.echo(f"{os.cpu_count()} cores, {platform.platform()}, Python {platform.python_version()}")
    missed, started = 0, time.monotonic()
    for name in names or BENCHMARKS:
        click.secho(f"\n{name}", bold=True)
        for figure in figures_of(name, against):
            verdict = {True: "met", False: "MISSED", None: ""}[figure.met]
            click.echo(f"  {figure.what:<58}{figure.value:<36}{figure.target:<22}{verdict}")
            missed += figure.met is False
        click.echo(f"  ({(time.monotonic() - started) / 60:.1f} minutes so far)")
    click.echo(f"\nTargets missed: {missed}")
    sys.exit(1 if missed else 0)


def figures_of(name, against):
    """A part that breaks is a miss, and does not cost the figures of those after it."""
    os.sync()  # or it would compete with the writing of the last part's files
    try:
        with tempfile.TemporaryDirectory() as folder, Cluster(durable=True) as cluster:
            yield from BENCHMARKS[name](Lab(Path(folder), cluster, against))
    except Exception as error:
        traceback.print_exc()
        yield Figure("It did not finish", type(error).__name__, met=False)


if __name__ == "__main__":
    main()
