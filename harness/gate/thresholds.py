"""What counts as a regression, and reading that from pyproject.toml."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from enum import StrEnum
from pathlib import Path
from typing import Any, NamedTuple

from tacbench.errors import InputError, listing
from tacbench.files import read_toml
from tacbench.gate.checks.fault import Check

_LENGTH_RATIO = 2.0


class Mode(StrEnum):
    """When a check's new faults fail a run."""

    ON = "on"
    """Alone if few summaries changed or the fault is plain, and else by their rate."""
    STRICT = "strict"
    """Always."""
    RATE = "rate"
    """Only by their rate."""
    WARN = "warn"
    """Never, though they are listed."""
    OFF = "off"


class Limits(NamedTuple):
    """One metric's limits, as in `Thresholds`."""

    tolerance: float
    max_drop: float | None
    max_category_drop: float | None
    max_summary_drop: float | None


@dataclass(frozen=True)
class Thresholds:
    """The gate's settings. Drops are relative, from 0 to 1.

    A drop over `tolerance` fails if it is significant; `alpha` is the chance that noise alone makes any test so.
    The `max_` limits fail with no test. One left as None has a default, which gives way to noise.
    `checks` has modes by name. `metrics` has, by name, limits of its own or False.
    """

    alpha: float = 0.03
    tolerance: float = 0.02
    max_drop: float | None = None
    max_category_drop: float | None = None
    max_summary_drop: float | None = None
    max_length_ratio: float | None = None
    max_length_drift: float = 1.5
    checks: Mapping[str, str | bool] = field(default_factory=dict)
    metrics: Mapping[str, Mapping[str, float] | str | bool] = field(default_factory=dict)

    def __post_init__(self) -> None:
        for name in ("alpha", *Limits._fields):
            _require_share(name, getattr(self, name))
        for name in ("max_length_ratio", "max_length_drift"):
            if (ratio := getattr(self, name)) is not None and (type(ratio) not in (int, float) or not ratio > 1):
                raise InputError(f"{_spelled(name)} must be a number above 1, not {ratio!r}")
        for name, mode in _table("checks", self.checks, list(Check)).items():
            if not isinstance(mode, bool) and mode not in list(Mode):
                raise InputError(f"checks.{name} must be one of {listing(Mode)}, not {mode!r}")
        for metric, own in _table("metrics", self.metrics).items():
            if not isinstance(own, bool) and own not in (Mode.ON, Mode.OFF):
                for name, value in _table(f"metrics.{metric}", own, list(Limits._fields)).items():
                    _require_share(f"metrics.{metric}.{name}", value)

    @property
    def length_ratio(self) -> float:
        return self.max_length_ratio or _LENGTH_RATIO

    def mode(self, check: Check) -> Mode:
        written = self.checks.get(check, self.checks.get(check.replace("-", "_"), True))
        return Mode(written) if isinstance(written, str) else Mode.ON if written else Mode.OFF

    def is_off(self, metric: str) -> bool:
        return self.metrics.get(metric) in (False, Mode.OFF)

    def limits_of(self, metric: str) -> Limits:
        general = Limits(*(getattr(self, name) for name in Limits._fields))
        own = self.metrics.get(metric)
        return general._replace(**_as_keywords(own)) if isinstance(own, Mapping) else general


def find_thresholds(start: Path) -> Thresholds:
    """Those of [tool.tacbench] in the nearest pyproject.toml, at or above a folder."""
    candidates = (folder / "pyproject.toml" for folder in (start.resolve(), *start.resolve().parents))
    if (path := next(filter(Path.is_file, candidates), None)) is None:
        return Thresholds()
    tools = read_toml(path).get("tool", {})
    table = tools.get("tacbench", {}) if isinstance(tools, dict) else {}
    try:
        return Thresholds(**_as_keywords(_table("", table, [each.name for each in fields(Thresholds)])))
    except InputError as error:
        raise InputError(f"{path}, [tool.tacbench]: {error}") from None


def _table(name: str, table: object, known: list[str] | None = None) -> Mapping[str, Any]:
    """The table, if it is one, and has only the known keys."""
    if not isinstance(table, Mapping):
        raise InputError(f"{name} must be a table".strip())
    spelled = list(map(_spelled, known or ()))
    if known and (unknown := [f"{name}.{key}".lstrip(".") for key in table if _spelled(key) not in spelled]):
        raise InputError(f"no setting {listing(unknown)}; it has {listing(spelled, len(spelled))}")
    return table


def _require_share(name: str, value: Any) -> None:
    if value is not None and (type(value) not in (int, float) or not 0 <= value <= 1):
        raise InputError(f"{_spelled(name)} must be a number from 0 to 1, not {value!r}")


def _as_keywords(table: Mapping[str, Any]) -> dict[str, Any]:
    return {name.replace("-", "_"): value for name, value in table.items()}


def _spelled(name: str) -> str:
    return name.replace("_", "-")
