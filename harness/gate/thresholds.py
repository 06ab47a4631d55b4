"""What counts as a regression, and reading that from pyproject.toml."""

from dataclasses import dataclass, fields
from pathlib import Path

from tacbench.errors import InputError, listing
from tacbench.files import read_toml


@dataclass(frozen=True)
class Thresholds:
    """Drops are relative, from 0 to 1.

    A drop over `tolerance` fails if it is significant; `alpha` is the chance that noise alone makes any so.
    The three `max_` drops fail with no test.
    """

    alpha: float = 0.03
    tolerance: float = 0.02
    max_drop: float = 0.25
    max_category_drop: float = 0.4
    max_summary_drop: float = 0.5

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if type(value) not in (int, float) or not 0 <= value <= 1:
                raise InputError(f"{name.replace('_', '-')} must be a number from 0 to 1, not {value!r}")


def find_thresholds(start: Path) -> Thresholds:
    """Those of [tool.tacbench] in the nearest pyproject.toml, at or above a folder."""
    candidates = (folder / "pyproject.toml" for folder in (start.resolve(), *start.resolve().parents))
    if (path := next(filter(Path.is_file, candidates), None)) is None:
        return Thresholds()
    tools = read_toml(path).get("tool", {})
    table = tools.get("tacbench", {}) if isinstance(tools, dict) else {}
    known = [each.name.replace("_", "-") for each in fields(Thresholds)]
    try:
        if not isinstance(table, dict):
            raise InputError("must be a table")
        if unknown := [name for name in table if name.replace("_", "-") not in known]:
            raise InputError(f"no setting {listing(unknown)}; it has {listing(known)}")
        return Thresholds(**{name.replace("-", "_"): value for name, value in table.items()})
    except InputError as error:
        raise InputError(f"{path}, [tool.tacbench]: {error}") from None
