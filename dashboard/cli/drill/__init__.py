"""`sendledger drill`: failures rehearsed against the simulator, under the team's own policies."""

from dashboard.cli.drill.command import drill

__all__ = ["drill"]
