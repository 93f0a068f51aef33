"""Durable totals, so that no page, cap or scrape has to count history."""

from datetime import datetime

from sqlalchemy.orm import Mapped, mapped_column

from ledger.model.base import Base, Key
from ledger.model.states import Next, Reason, State


class Headcount(Base):
    """How many operations stand in one place. Purged ones stay counted where they ended."""

    __tablename__ = "headcounts"

    next: Mapped[Next] = mapped_column(primary_key=True)
    state: Mapped[State] = mapped_column(primary_key=True)
    reason: Mapped[Reason] = mapped_column(primary_key=True)
    app: Mapped[Key]
    category: Mapped[Key]
    provider: Mapped[Key]
    trial: Mapped[bool] = mapped_column(primary_key=True)
    value: Mapped[int]


class Tally(Base):
    """A quantity over a quarter of an hour or a UTC day. Quarters add up to any zone's days."""

    __tablename__ = "tallies"

    name: Mapped[Key]
    minutes: Mapped[int] = mapped_column(primary_key=True)
    start: Mapped[datetime] = mapped_column(primary_key=True)
    app: Mapped[Key]
    category: Mapped[Key]
    value: Mapped[int]

    __table_args__ = ({"sqlite_with_rowid": False},)  # sums read neighbouring rows


class Total(Base):
    """A quantity since the installation began."""

    __tablename__ = "counters"

    name: Mapped[Key]
    value: Mapped[int]
