import os
import platform
import sys
import tempfile
from pathlib import Path

import click

from dashboard.logs import silence_logs
from tests.benchmarks import (
    drain,
    erasure,
    events,
    exports,
    footprint,
    intake,
    latency,
    lookups,
    pages,
    promise,
    smtp_intake,
    soak,
    storage,
    triage,
    under_load,
    whole_life,
)
from tests.benchmarks.lab import Lab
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
        pages,
        triage,
        lookups,
        exports,
        erasure,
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
    missed = 0
    for name in names or BENCHMARKS:
        click.secho(f"\n{name}", bold=True)
        with tempfile.TemporaryDirectory() as folder, Cluster(durable=True) as cluster:
            for figure in BENCHMARKS[name](Lab(Path(folder), cluster, against)):
                verdict = {True: "met", False: "MISSED", None: ""}[figure.met]
                click.echo(f"  {figure.what:<58}{figure.value:<36}{figure.target:<22}{verdict}")
                missed += figure.met is False
    sys.exit(1 if missed else 0)


main()
