"""`demo`: a small company's week of mail, played against the simulator and then kept going."""

from dashboard.cli.demo.command import demo

__all__ = ["demo"]
