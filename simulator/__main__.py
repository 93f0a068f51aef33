import json
import threading

import click

from simulator.control import ControlledSimulator


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), default=0, help="0 picks a free one.")
@click.option("--latency", type=click.FloatRange(0), default=0.0, help="Seconds before each reply.")
@click.option(
    "--rate-limit", type=click.IntRange(0), default=10, help="Requests a second; 0 for no limit."
)
@click.option("--seed", type=int, default=0, help="Seeds the random faults.")
def main(port: int, latency: float, rate_limit: int, seed: int) -> None:
    """Serve a stand-in for Resend on loopback, and print its URL and keys as one JSON line."""
    sim = ControlledSimulator(port=port, latency=latency, rate_limit=rate_limit or None, seed=seed)
    try:
        sim.start()
    except OSError as error:
        raise click.ClickException(f"Cannot listen on port {port}: {error.strerror}") from None
    access = {"url": sim.url, "api_key": sim.api_key, "webhook_secret": sim.webhook_secret}
    click.echo(json.dumps(access))
    threading.Event().wait()


if __name__ == "__main__":
    main()
