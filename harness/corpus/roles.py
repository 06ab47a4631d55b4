"""Which column plays which role: the names that other tools use, and those that the user gives."""

import re
import shlex
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from tacbench.corpus.raw_table import BARE, INDEX
from tacbench.errors import InputError, listing

ColumnNames = Mapping[str, str | Sequence[str]]
"""For a role, the name of its column or columns."""

NO_COLUMN = "none"
METRIC = "metric"  # not a role, but how `Choices` holds the columns that -m names

# A role takes the columns of its first rank that has any. Names are matched in any case and spacing.
_USUAL_NAMES = {
    "topic": ["topic topic_id instance_id id"],
    "docset": ["docset"],
    "run": ["run", "run_id run_name summarizer_id"],
    "annotator": ["annotator rater assessor", "annotator_id rater_id worker_id worker", "judge"],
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
    **{role: [role] for role in "category title narrative aspects word_limit must_say must_not_say".split()},
}
ROLES = tuple(_USUAL_NAMES)
TEXT_ROLES = ("summary", "references", "documents")
_SINGULARS = {"reference": "references", "document": "documents"}
_SYSTEM_NAMES = "system model peer provider system_id model_id system_name model_name summarizer method"
_ID_ENDING = re.compile(r"(?:[\W_](?i:u?id|idx)|[a-z](?:Id|ID|Idx))$")
_ID_WORDS = {"id", "topic", "docid", "uid", "uuid", "guid", "idx", "index", "key", "fname", "filename", "ids"}
_PREDICTION = re.compile("pred|generat|hyp|candidate|decoded|systemsummary|modelsummary")


@lru_cache(maxsize=1 << 16)
def plain_name(name: str) -> str:
    """Gives a name as it is compared: "Reference Summary" and "referenceSummary" are one."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", name).casefold()))


_RANKS = {role: [list(map(plain_name, rank.split())) for rank in ranks] for role, ranks in _USUAL_NAMES.items()}
_SYSTEMS = set(map(plain_name, _SYSTEM_NAMES.split()))
_KNOWN = {BARE, *_SYSTEMS, *(name for ranks in _RANKS.values() for rank in ranks for name in rank)}


def role_typed_as(typed: str) -> str | None:
    role = (_SINGULARS | {"id": "topic"}).get(typed, typed.replace("-", "_"))
    return role if role in ROLES else None


@dataclass(frozen=True)
class Choices:
    """The columns that the user named, as pairs of a role and a name. `singular` has the roles typed as one text."""

    named: tuple[tuple[str, str], ...] = ()
    singular: frozenset[str] = frozenset()

    @classmethod
    def of(cls, columns: ColumnNames | None) -> "Choices":
        named: list[tuple[str, str]] = []
        for typed, names in (columns or {}).items():
            if not (role := role_typed_as(typed)):
                raise InputError(f"no column has the role {typed!r}; the roles are {listing(ROLES, 20)}")
            named += [(role, str(name)) for name in ([names] if isinstance(names, str) else names)]
            if role not in TEXT_ROLES and len(rivals := [name for each, name in named if each == role]) > 1:
                raise InputError(f"only one column can be the {role}, not {listing(map(repr, rivals))}")
        return cls(tuple(named), frozenset(_SINGULARS[typed] for typed in columns or () if typed in _SINGULARS))

    def __or__(self, other: "Choices") -> "Choices":
        """Lets the other's choice for a role replace this one's."""
        replaced = dict(other.named).keys()
        kept = [(role, name) for role, name in self.named if role not in replaced]
        return Choices((*kept, *other.named), self.singular.difference(replaced) | other.singular)

    def names_for(self, role: str) -> list[str]:
        return [name for each, name in self.named if each == role and name != NO_COLUMN]

    def is_off(self, role: str) -> bool:
        return (role, NO_COLUMN) in self.named

    def count_known(self, names: Iterable[str]) -> int:
        """Counts the names that are likely a column's, by which a header is told from other rows."""
        chosen = {plain_name(part) for _, name in self.named for part in (name, *name.split("."))} - {""}
        short = [name.strip() for name in names if len(name) <= 60]
        return sum(plain_name(n) in _KNOWN or plain_name(n) in chosen or _could_be_id(n, 2) for n in short)


@dataclass(frozen=True)
class Roles:
    """The roles of a table's columns.

    A row may fill only one of a role's `rivals`. Its `additions`, such as reference_2, add to that one.
    `ids` could each be the id, and the likeliest is first. `unread` has the rest.
    """

    rivals: Mapping[str, tuple[str, ...]]
    additions: Mapping[str, tuple[str, ...]]
    ids: tuple[str, ...]
    unread: tuple[str, ...]

    def __getitem__(self, role: str) -> tuple[str, ...]:
        return self.rivals[role] + self.additions[role]

    @property
    def has_texts(self) -> bool:
        return any(self[role] for role in TEXT_ROLES)

    @property
    def system_column(self) -> str | None:
        """Finds a column with no role that seems to name each row's system."""
        return next((name for name in self.unread if plain_name(name) in _SYSTEMS), None)


@lru_cache(maxsize=16)
def find_roles(names: tuple[str, ...], choices: Choices) -> Roles:
    """Gives each role the columns that the user chose, or else those that have its usual names."""
    given = {role: spelt_as(choices.names_for(role), names) for role in ROLES}
    taken = {name for columns in given.values() for name in columns}
    for role, implied in _implied_by_neighbours(names, bool(given["summary"])).items():
        if role not in dict(choices.named):
            given[role] = tuple(name for name in implied if name not in taken)
    free = [name for name in names if not any(name in columns for columns in given.values())]
    rivals, additions = {}, {}
    for role in ROLES:
        rivals[role], additions[role] = given[role][:1], given[role][1:]
        if not given[role] and not choices.is_off(role):
            rivals[role], additions[role] = _usual_columns(role, free), _numbered_columns(role, free)
            free = [name for name in free if name not in rivals[role] + additions[role]]
    likely = [*filter(_could_be_id, free), *[INDEX] * (INDEX in free)]
    ids = () if choices.is_off("topic") else given["topic"] or (*rivals["topic"], *likely)
    return Roles(rivals, additions, ids, tuple(name for name in free if name != INDEX and not _could_be_id(name)))


def _implied_by_neighbours(names: Sequence[str], has_chosen_summary: bool) -> dict[str, list[str]]:
    """Finds the columns whose role shows only in what stands beside them."""
    summaries = list(filter(is_summary_name, names))
    implied = {}
    if {"custom_id", "response"} <= set(names):  # in a batch API's output, `id` is the request's
        implied["topic"] = ["custom_id"]
    if any(_PREDICTION.match(plain_name(name)) for name in summaries) and not _has_usual("references", names):
        implied["references"] = [name for name in names if stem(name) == "summary"]  # a data set's own
    if (summaries or has_chosen_summary) and not _has_usual("documents", names):
        implied["documents"] = [name for name in names if plain_name(name) in {BARE, "report"}][:1]
    return implied


def stem(name: str) -> str:
    """Gives a column's plain name without its number: "reference" for "Reference 2"."""
    return plain_name(name).rstrip("0123456789")


def is_summary_name(name: str) -> bool:
    return any(plain_name(name) in rank for rank in _RANKS["summary"][:-1])


def spelt_as(wanted: Iterable[str], names: Iterable[str]) -> tuple[str, ...]:
    """Finds the wanted columns under the table's own spelling. An exact spelling wins."""
    spellings = {plain_name(name): name for name in names} | {name: name for name in names}
    found = (spellings.get(name) or spellings.get(plain_name(name)) for name in wanted)
    return tuple(filter(None, found))


def advice(role: str, name: str) -> str:
    """Writes the option that gives a column its role, as it is typed in a shell."""
    return f"--column {shlex.quote(f'{role}={plain_name(name) if name == INDEX else name}')}"


def _could_be_id(name: str, most_words: int = 9) -> bool:
    plain = plain_name(name)
    if name == INDEX or plain in _SYSTEMS or plain.startswith(("annotat", "run", "user")):
        return False
    return len(name.split()) <= most_words and (plain in _ID_WORDS or bool(_ID_ENDING.search(name)))


def _has_usual(role: str, names: Sequence[str]) -> bool:
    return bool(_usual_columns(role, names) or _numbered_columns(role, names))


def _usual_columns(role: str, names: Sequence[str]) -> tuple[str, ...]:
    for rank in _RANKS[role]:
        if found := [name for name in names if plain_name(name) in rank]:
            return tuple(sorted(found, key=lambda name: rank.index(plain_name(name))))
    return ()


def _numbered_columns(role: str, names: Sequence[str]) -> tuple[str, ...]:
    """Finds such as reference_2, reference_b, and reference.1, which is pandas' name for a second `reference`."""
    if role not in (*TEXT_ROLES, "aspects", "must_say", "must_not_say"):
        return ()
    usual = {form for rank in _RANKS[role] for name in rank for form in (name, name.removesuffix("s"))}
    parts = {name: re.fullmatch(r"(.+?)(?:\d+|[\W_][A-Za-z])", name.strip()) for name in names}
    return tuple(name for name, part in parts.items() if part and plain_name(part[1]) in usual)
