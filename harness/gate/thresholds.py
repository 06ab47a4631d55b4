"""The gate's settings, and reading them from pyproject.toml."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from enum import StrEnum
from pathlib import Path
from typing import Any, NamedTuple

from tacbench.claims.findings import Kind
from tacbench.errors import InputError, listing
from tacbench.faults.kinds import Fault
from tacbench.faults.requirements import BOUNDS, Requirements, requirements_of
from tacbench.settings import checked_table, hyphenated, read_settings

CHECKS = [*map(str, Fault), *map(str, Kind)]


class Mode(StrEnum):
    """When a check's new faults fail a run."""

    ON = "on"
    """As the gate's rules say."""
    STRICT = "strict"
    """Always."""
    RATE = "rate"
    """Only by their rate."""
    WARN = "warn"
    """Never, though they are listed."""
    OFF = "off"


class Limits(NamedTuple):
    """One metric's limits, as in `Thresholds`."""

    tolerance: float | None
    max_drop: float | None
    max_category_drop: float | None
    max_summary_drop: float | None


@dataclass(frozen=True)
class Thresholds:
    """The table [tool.tacbench], with underscores for hyphens. Drops are relative, from 0 to 1.

    A drop over `tolerance` fails if it is significant; `alpha` is the chance that noise alone makes any test so.
    The `max_` limits fail with no test. One left as None has a default, which gives way to noise.
    `checks` has modes by name. `metrics` has, by name, limits and bounds of its own, or False.
    `require` has the requirements, whose paths start in `folder`.
    """

    alpha: float = 0.03
    tolerance: float | None = None
    max_drop: float | None = None
    max_category_drop: float | None = None
    max_summary_drop: float | None = None
    max_length_ratio: float | None = None
    max_length_drift: float = 1.5
    checks: Mapping[str, str | bool] = field(default_factory=dict)
    metrics: Mapping[str, Mapping[str, float] | str | bool] = field(default_factory=dict)
    require: Mapping[str, Any] = field(default_factory=dict)
    folder: Path = Path()
    requirements: Requirements = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        for name in ("alpha", *Limits._fields):
            _require_share(name, getattr(self, name))
        for name in ("max_length_ratio", "max_length_drift"):
            if (ratio := getattr(self, name)) is not None and (type(ratio) not in (int, float) or not ratio > 1):
                raise InputError(f"{hyphenated(name)} must be a number above 1, not {ratio!r}")
        for name, mode in checked_table("checks", self.checks, CHECKS).items():
            if not isinstance(mode, bool) and mode not in list(Mode):
                raise InputError(f"checks.{hyphenated(name)} must be one of {listing(Mode)}, not {mode!r}")
        for metric in checked_table("metrics", self.metrics):
            for name, value in self._own_limits(metric).items():
                _require_share(f"metrics.{metric}.{name}", value)
        object.__setattr__(self, "requirements", requirements_of(self.require, self.metrics, self.folder))

    def mode(self, check: str) -> Mode:
        written = self.checks.get(check, self.checks.get(check.replace("-", "_"), True))
        return Mode(written) if isinstance(written, str) else Mode.ON if written else Mode.OFF

    def is_off(self, metric: str) -> bool:
        return self.metrics.get(metric) in (False, Mode.OFF)

    def limits_of(self, metric: str) -> Limits:
        return Limits(*(getattr(self, name) for name in Limits._fields))._replace(**self._own_limits(metric))

    def _own_limits(self, metric: str) -> dict[str, Any]:
        own = self.metrics.get(metric, True)
        if isinstance(own, bool) or own in (Mode.ON, Mode.OFF):
            return {}
        table = checked_table(f"metrics.{metric}", own, [*Limits._fields, *BOUNDS])
        return {name: value for name, value in table.items() if name not in BOUNDS}


def find_thresholds(start: Path, given: Thresholds | Mapping[str, Any] | None = None) -> Thresholds:
    """Reads the settings in the nearest pyproject.toml, at or above a folder. Any that are `given` override them."""
    if isinstance(given, Thresholds):
        return given
    names = [each.name for each in fields(Thresholds) if each.init and each.name != "folder"]
    written = read_settings(start, lambda table, folder: Thresholds(**checked_table("", table, names), folder=folder))
    overriding = checked_table("thresholds", given or {}, names)
    for name in overriding.keys() & {"checks", "metrics", "require"}:
        overriding[name] = {**getattr(written, name), **checked_table(name, overriding[name])}
    return replace(written, **overriding) if overriding else written


def _require_share(name: str, value: Any) -> None:
    if value is not None and (type(value) not in (int, float) or not 0 <= value <= 1):
        raise InputError(f"{hyphenated(name)} must be a number from 0 to 1, not {value!r}")
