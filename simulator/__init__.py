"""A local stand-in for Resend that can be made to fail, and knows what was truly sent."""

from simulator.account import Template
from simulator.faults import Fault
from simulator.inbox import Email
from simulator.messages import Request
from simulator.quirks import Quirks
from simulator.simulator import Simulator
from simulator.webhooks import Webhook

__all__ = ["Email", "Fault", "Quirks", "Request", "Simulator", "Template", "Webhook"]
