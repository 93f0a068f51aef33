"""What people can do to an operation. Whether they may is for its assessment to say."""

from ledger.actions.base import Action, BarredError, Form
from ledger.actions.catalog import ACTIONS, find_action, perform

__all__ = ["ACTIONS", "Action", "BarredError", "Form", "find_action", "perform"]
