"""Which column plays which role: the names that other tools use, and those that the user gives."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from tacbench.errors import InputError, listing

ColumnNames = Mapping[str, str | Sequence[str]]
"""For a role, the name of its column or columns."""

NO_COLUMN = "none"
BARE = "text"  # the column of a row that is only a value, such as a line of a text file
INDEX = "(index)"  # the column that pandas writes with no name

# A role takes the columns of its first rank that has any. Names are matched in any case and spacing.
_USUAL_NAMES = {
    "topic": ["topic topic_id instance_id id"],
    "docset": ["docset"],
    "run": ["run", "run_id run_name summarizer_id"],
    "annotator": ["annotator rater assessor judge", "annotator_id rater_id worker_id worker"],
    "references": [
        "references reference highlights target gold reference_summary",
        "summaries ref refs targets reference_summaries gold_summary ground_truth human_summaries",
    ],
    "summary": [
        "summary prediction candidate hypothesis output generated generated_summary",
        "predictions candidates hypotheses outputs pred preds hyp hyps decoded generation completion response "
        "summary_text generated_text system_summary model_summary predicted_summary model_output summaries",
        "messages conversations",
    ],
    "documents": [
        "documents document articles article sources",
        "dialogue transcript source_text source_document source_documents input_text article_text document_text",
    ],
    "category": ["category"],
    "title": ["title"],
    "narrative": ["narrative"],
    "aspects": ["aspects"],
    "word_limit": ["word_limit"],
    "must_say": ["must_say"],
    "must_not_say": ["must_not_say"],
}
ROLES = tuple(_USUAL_NAMES)
TEXT_ROLES = ("summary", "references", "documents")
_ALIASES = {"id": "topic", "reference": "references", "document": "documents", "word-limit": "word_limit"}
_SYSTEM_NAMES = "system model peer system_id model_id system_name model_name summarizer method"
_ID_ENDING = re.compile(r"(?:[\W_](?i:u?id|idx)|[a-z](?:Id|ID))$")
_ID_WORDS = {"docid", "uid", "uuid", "guid", "idx", "index", "key", "fname", "filename", "ids"}
_PREDICTION = re.compile("pred|generat|hyp|candidate|decoded|systemsummary|modelsummary")
_INDEX_NAME = re.compile(rf"|{re.escape(INDEX)}|Unnamed: 0|__index_level_0__")


@lru_cache(maxsize=1 << 16)
def plain_name(name: str) -> str:
    """The name as it is compared: "Reference Summary" and "referenceSummary" are one."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", name).casefold()))


_RANKS = {role: [list(map(plain_name, rank.split())) for rank in ranks] for role, ranks in _USUAL_NAMES.items()}
_USUAL = {name for ranks in _RANKS.values() for rank in ranks for name in rank}
_SYSTEMS = set(map(plain_name, _SYSTEM_NAMES.split()))


@dataclass(frozen=True)
class Layout:
    """The roles of a row's columns.

    Only one of a role's `choices` may have a value. Its `additions`, such as reference_2, add to that one.
    `ids` could each be the id, and the likeliest is first.
    """

    names: tuple[str, ...]
    choices: Mapping[str, tuple[str, ...]]
    additions: Mapping[str, tuple[str, ...]]
    ids: tuple[str, ...]

    def columns(self, role: str) -> tuple[str, ...]:
        return (*self.choices[role], *self.additions[role])

    @property
    def is_bare(self) -> bool:
        """Whether the row is only a text, as a line of a file or an item of a Series is."""
        return self.names in {(BARE,), (BARE, INDEX)}

    @property
    def unread(self) -> list[str]:
        """The columns that have no role, and could not be an id."""
        taken = {*self.ids, *(name for role in ROLES for name in self.columns(role))}
        return [name for name in self.names if name not in taken and not is_index(name)]

    @property
    def system_column(self) -> str | None:
        """A column with no role that seems to name each row's system."""
        return next((name for name in self.unread if plain_name(name) in _SYSTEMS), None)

    def named(self, *wanted: str) -> str | None:
        """The first of these columns that the row has, however it spells it."""
        spellings = {plain_name(name): name for name in self.names}
        return next((spellings[name] for name in map(plain_name, wanted) if name in spellings), None)


class Columns:
    """Finds each row's layout. It serves all of a command's inputs, and so knows a name that none of them has."""

    def __init__(self, chosen: ColumnNames | None = None) -> None:
        self._chosen: dict[str, list[str]] = {}
        self._singular = {_ALIASES[role] for role in ("reference", "document") if role in (chosen or {})}
        for typed, names in (chosen or {}).items():
            if (role := _ALIASES.get(typed, typed)) not in ROLES:
                raise InputError(f"no column has the role {typed!r}; the roles are {listing(ROLES, 20)}")
            self._chosen.setdefault(role, []).extend([names] if isinstance(names, str) else map(str, names))
        for role, names in self._chosen.items():
            if len(names) > 1 and role not in TEXT_ROLES:
                raise InputError(f"only one column can be the {role}, not {listing(map(repr, names))}")
        self._layouts: dict[tuple[str, ...], Layout] = {}

    def chosen(self, role: str) -> list[str]:
        return [name for name in self._chosen.get(role, ()) if name != NO_COLUMN]

    def is_off(self, role: str) -> bool:
        """Whether the user said that no column plays this role."""
        return self._chosen.get(role) == [NO_COLUMN]

    @property
    def allows_ids(self) -> bool:
        return not self.is_off("topic")

    def holds_one_text(self, role: str, name: str) -> bool | None:
        """Whether the user said that a list in this column is one text's sentences. None if they did not name it."""
        return role in self._singular if _among(self.chosen(role), [name]) else None

    def is_known(self, name: str) -> bool:
        """Whether a row with such a cell is likely a header."""
        is_usual = plain_name(name) in _USUAL or plain_name(name) in {BARE, *_SYSTEMS}
        is_chosen = any(_among(self.chosen(role), [name]) for role in self._chosen)
        return is_usual or is_chosen or (_could_be_id(name) and len(name.split()) <= 2)

    def layout(self, names: tuple[str, ...]) -> Layout:
        if (layout := self._layouts.get(names)) is None:
            layout = self._layouts[names] = self._find_layout(names)
        return layout

    def refuse_unseen(self, roles: Iterable[str] = ROLES) -> None:
        """Refuses a column that was named for one of these roles, but that nothing read so far has."""
        seen = list(dict.fromkeys(name for names in self._layouts for name in names))
        for role in roles:
            for name in self.chosen(role):
                if not _among([name], seen):
                    raise InputError(f"--column {role}={name}: no such column among {listing(map(repr, seen), 12)}")

    def _implied_by_neighbours(self, names: tuple[str, ...]) -> dict[str, list[str]]:
        """The columns whose role shows only in what stands beside them."""
        return {
            # In a batch API's output, `id` is the request's.
            "topic": ["custom_id"] if {"custom_id", "response"} <= set(names) else [],
            "references": _summary_beside_predictions(names),
            "documents": _text_beside_summaries(names, self.chosen("summary")),
        }

    def _find_layout(self, names: tuple[str, ...]) -> Layout:
        given = {role: _among(self.chosen(role), names) for role in ROLES}
        taken = {name for columns in given.values() for name in columns}
        for role, implied in self._implied_by_neighbours(names).items():
            if role not in self._chosen:
                given[role] = tuple(name for name in implied if name not in taken)
        free = [name for name in names if not any(name in columns for columns in given.values())]
        choices, additions = {}, {}
        for role in ROLES:
            if given[role] or self.is_off(role):
                choices[role], additions[role] = given[role][:1], given[role][1:]
                continue
            choices[role], additions[role] = _usual_columns(role, free), _numbered_columns(role, free)
            free = [name for name in free if name not in (*choices[role], *additions[role])]
        likely = [*filter(_could_be_id, free), *filter(is_index, free)]
        ids = (*choices["topic"], *likely) if self.allows_ids else ()
        return Layout(names, choices, additions, ids)


def _summary_beside_predictions(names: Sequence[str]) -> list[str]:
    """A data set's own `summary` is the reference, once a column of predictions has been added to it."""
    if _has_usual("references", names):
        return []
    predictions = [name for name in names if is_summary_name(name) and _PREDICTION.match(plain_name(name))]
    return [name for name in names if predictions and plain_name(name).rstrip("0123456789") == "summary"]


def _text_beside_summaries(names: Sequence[str], chosen_summaries: Sequence[str]) -> list[str]:
    """A `text` could be anything, but beside a summary it is what was summarized, as in BillSum or XL-Sum."""
    has_summaries = any(map(is_summary_name, names)) or _among(chosen_summaries, names)
    if not has_summaries or _has_usual("documents", names):
        return []
    return [name for name in names if plain_name(name) in {BARE, "report"}][:1]


def is_summary_name(name: str) -> bool:
    return any(plain_name(name) in rank for rank in _RANKS["summary"][:-1])


def is_systems_summary(name: str) -> bool:
    """Whether a column's name says that a system wrote it. A "summary" may as well be a person's."""
    return plain_name(name).rstrip("0123456789") not in {"summary", "summaries"}


def is_index(name: str) -> bool:
    return bool(_INDEX_NAME.fullmatch(name))


def _could_be_id(name: str) -> bool:
    is_of_other_thing = plain_name(name) in _SYSTEMS or plain_name(name).startswith(("annotat", "run", "user"))
    return not (is_of_other_thing or is_index(name)) and (
        plain_name(name) in _ID_WORDS or bool(_ID_ENDING.search(name))
    )


def _among(wanted: Sequence[str], names: Sequence[str]) -> tuple[str, ...]:
    """The columns that the user means. An exact spelling wins."""
    spellings = {plain_name(name): name for name in names}
    found = (name if name in names else spellings.get(plain_name(name)) for name in wanted)
    return tuple(name for name in found if name is not None)


def _has_usual(role: str, names: Sequence[str]) -> bool:
    return bool(_usual_columns(role, names) or _numbered_columns(role, names))


def _usual_columns(role: str, names: Sequence[str]) -> tuple[str, ...]:
    for rank in _RANKS[role]:
        if found := [name for name in names if plain_name(name) in rank]:
            return tuple(sorted(found, key=lambda name: rank.index(plain_name(name))))
    return ()


def _numbered_columns(role: str, names: Sequence[str]) -> tuple[str, ...]:
    """Such as reference_2, reference_b, and reference.1, which is pandas' name for a second `reference`."""
    if role not in (*TEXT_ROLES, "aspects"):
        return ()
    usual = {name for rank in _RANKS[role] for name in rank}
    stems = usual | {name.removesuffix("s") for name in usual}
    unnumbered = (re.fullmatch(r"(.+?)(?:\d+|[\W_][A-Za-z])", name.strip()) for name in names)
    return tuple(name for name, stem in zip(names, unnumbered, strict=True) if stem and plain_name(stem[1]) in stems)
