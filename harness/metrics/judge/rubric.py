"""What a judge is asked, and which answers it may give."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tacbench.errors import InputError, listing
from tacbench.files import read_text, read_toml
from tacbench.metrics.metric import Needs

_SHIPPED = Path(__file__).with_name("rubrics")
_READABLE = {"documents": Needs.DOCUMENTS, "references": Needs.REFERENCES}
_LONGEST_SCALE = 101
_DEFAULTS: Mapping[str, Any] = {
    "instructions": "",
    "description": "",
    "reads": ["documents"],
    "scale": [1, 5],
    "answers": {},
    "uncounted": "",
    "each_sentence": False,
    "higher_is_better": True,
    "rewards_length": False,
}


@dataclass(frozen=True)
class Rubric:
    """`answers` gives each allowed verdict its score. The verdict `uncounted` leaves a sentence out of the mean."""

    name: str
    instructions: str
    description: str
    needs: Needs
    answers: Mapping[str, float]
    uncounted: str
    each_sentence: bool
    higher_is_better: bool
    rewards_length: bool

    @property
    def verdicts(self) -> list[str]:
        return [*self.answers, *filter(None, [self.uncounted])]

    @property
    def worst(self) -> float:
        return (min if self.higher_is_better else max)(self.answers.values())


def load_rubric(asked: str) -> Rubric:
    """A shipped rubric by name, a TOML file like theirs, or a text file of instructions for a score from 1 to 5."""
    shipped = {path.stem: path for path in sorted(_SHIPPED.glob("*.toml"))}
    path = shipped.get(asked.replace("_", "-"), Path(asked))
    if not path.suffix and not path.exists():
        raise InputError(f"no rubric {asked!r}; use {listing(shipped)}, or a file of your own")
    given = read_toml(path) if path.suffix.lower() == ".toml" else {"instructions": read_text(path)}
    try:
        return _rubric(path.stem, given)
    except ValueError as error:
        raise InputError(f"{path}: {error}") from None


def _rubric(name: str, given: Mapping[str, Any]) -> Rubric:
    for setting, value in given.items():
        if setting not in _DEFAULTS:
            raise ValueError(f"no setting {setting}; a rubric has {listing(_DEFAULTS, 20)}")
        if type(value) is not type(_DEFAULTS[setting]):
            raise ValueError(f"{setting} must be a {type(_DEFAULTS[setting]).__name__}")
    settings = {**_DEFAULTS, **given}
    if not settings["instructions"].strip():
        raise ValueError("has no instructions")
    if "scale" in given and "answers" in given:
        raise ValueError("give either scale or answers")
    if settings["uncounted"] and not settings["each_sentence"]:
        raise ValueError("uncounted needs each_sentence = true")
    reads, scale, named = settings.pop("reads"), settings.pop("scale"), settings.pop("answers")
    if unknown := [source for source in reads if str(source) not in _READABLE]:
        raise ValueError(f"reads may list documents and references, not {listing(unknown)}")
    needs = Needs(sum(_READABLE[source].value for source in set(reads)))
    return Rubric(name, needs=needs, answers=_named(named) if "answers" in given else _numbered(scale), **settings)


def _named(answers: Mapping[str, Any]) -> dict[str, float]:
    if len(answers) < 2 or any(type(score) not in (int, float) for score in answers.values()):
        raise ValueError("answers must give a number to each of two or more verdicts, as in { yes = 1, no = 0 }")
    return {verdict: float(score) for verdict, score in answers.items()}


def _numbered(scale: list[Any]) -> dict[str, float]:
    if [type(end) for end in scale] != [int, int] or not 0 < scale[1] - scale[0] < _LONGEST_SCALE:
        raise ValueError(
            f"scale must be the lowest and highest of at most {_LONGEST_SCALE} whole numbers, as in [1, 5]"
        )
    return {str(score): float(score) for score in range(scale[0], scale[1] + 1)}
