"""The ledger and its transactions: what every rule is given to work with."""

from ledger.core.ledger import Ledger
from ledger.core.transaction import Transaction

__all__ = ["Ledger", "Transaction"]
