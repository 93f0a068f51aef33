"""What is running."""

from datetime import datetime
from typing import Any

from sqlalchemy.orm import Mapped

from ledger.model.base import Base, Key


class Process(Base):
    """One `serve`, `web` or `worker`, with any web processes that it forked."""

    __tablename__ = "processes"

    name: Mapped[Key]  # its host and its pid
    command: Mapped[str]
    seen_at: Mapped[datetime]
    loaded_at: Mapped[datetime]  # when its settings came into force
    settings: Mapped[dict[str, Any]]  # fingerprints, by section
    secrets: Mapped[dict[str, Any]]  # likewise, by variable
    refusal: Mapped[str | None]  # why it kept its settings at the latest reload

    @property
    def host(self) -> str:
        return self.name.rpartition(":")[0]

    @property
    def pid(self) -> str:
        return self.name.rpartition(":")[2]
