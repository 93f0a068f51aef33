"""What the chart component draws: stacked bars, with every label already written."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any


@dataclass(frozen=True)
class Series:
    label: str
    tone: str  # calm, warn, bad or quiet
    values: Sequence[int]
    link: str | None = None  # to the emails that it counts


@dataclass(frozen=True, kw_only=True)
class Chart:
    title: str
    labels: Sequence[str]  # one for each bar, in full
    ticks: Sequence[str]  # the same, short enough for the axis
    series: Sequence[Series]
    money: bool = False  # the values are millionths

    @property
    def data(self) -> dict[str, Any]:
        return asdict(self)
