"""What people can do to an operation. The ledger enforces every condition; pages only show them."""

from ledger.actions.base import Action, Form
from ledger.actions.catalog import ACTIONS, find_action, perform, recommended

__all__ = ["ACTIONS", "Action", "Form", "find_action", "perform", "recommended"]
