"""What every metric declares, what it is given, and what it gives back."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, Flag, auto
from typing import NamedTuple, Self

from tacbench.claims.findings import Finding
from tacbench.model import Docset, Key
from tacbench.numeric import Floats

RECALL_PRECISION_F1 = ("recall", "precision", "f1")
SCORE = ("score",)


class Needs(Flag):
    """What a metric reads beside the summary. It covers the topics that have it."""

    NOTHING = 0
    REFERENCES = auto()
    DOCUMENTS = auto()

    @classmethod
    def of(cls, references: bool, documents: bool) -> "Needs":
        return (cls.REFERENCES if references else cls.NOTHING) | (cls.DOCUMENTS if documents else cls.NOTHING)


class Parallelism(Enum):
    """How a metric's work is shared out. It must be picklable if it can go to another process."""

    PROCESSES = auto()  # it is Python, so large work goes to a process for each core
    THREADS = auto()  # it uses the cores itself; if it is slow, it can go to a cluster
    REQUESTS = auto()  # it waits for a server, and overlaps its own requests
    ON_REQUEST = auto()  # it is a user's, and goes to other processes only if `jobs` or a scheduler says so


@dataclass(frozen=True)
class Batch:
    """Summaries to score, as parallel lists. Those of one topic are neighbours, and share one Docset object.

    `references`, `docsets` and `rows` are filled only for a metric that needs them. `runs` and `keys` say whose
    summary each is, for a metric that looks its scores up.
    """

    summaries: Sequence[str]
    references: Sequence[Sequence[str]] = ()
    docsets: Sequence[Docset] = ()
    runs: Sequence[str] = ()
    keys: Sequence[Key] = ()
    rows: Sequence[Mapping[str, object]] = ()

    def __len__(self) -> int:
        return len(self.summaries)

    def select(self, items: Sequence[int]) -> "Batch":
        """These items alone."""
        return Batch(*([column[item] for item in items] if column else () for column in vars(self).values()))


class Evidence(NamedTuple):
    """Why one claim of a summary, `summary[start:end]`, scored as it did.

    `source` is the text that best supports it, and `reason` says why in words. `findings` has its faults, and its
    doubts too. What a summary leaves out has an empty span, and is the `source`.
    """

    start: int
    end: int
    score: float
    source: str = ""
    findings: Sequence[Finding] = ()
    reason: str = ""

    @property
    def unsupported(self) -> list[tuple[int, int]]:
        """The start and end in the summary of each part that is likely to be wrong."""
        return [(each.start, each.end) for each in self.findings if each.is_likely and each.start < each.end]


@dataclass(frozen=True)
class Scores:
    """`values` is (items, measures). The mappings are by item, and may leave any out.

    A remark completes "3 of 50 summaries ...", as "make no claim" does. Equal remarks are counted in one note.
    `unscored` has such a remark for each item that the metric does not cover, whose values are then ignored.
    """

    values: Floats
    evidence: Mapping[int, Sequence[Evidence]] = field(default_factory=dict)
    remarks: Mapping[int, str] = field(default_factory=dict)
    unscored: Mapping[int, str] = field(default_factory=dict)


class Overlap(NamedTuple):
    """What a metric matches, if that can be shown: runs of `length` tokens that a summary and a reference share."""

    length: int
    tokens: Callable[[str], list[str]]
    best_by: str | None = None
    """If only the best reference counts, the measure that picks it."""


class Subject(NamedTuple):
    """A summary that was scored elsewhere. Its run need not be among those given."""

    run: str
    key: Key
    is_human: bool = False


class Metric(ABC):
    """A way to score summaries. A subclass sets the attributes that differ, and writes `score`."""

    name: str
    description: str = ""
    """What it measures, in a line, for a reader of the page."""
    scale: str = ""
    """What its scores mean, in a line, such as "0.9 means that the sources support nine claims in ten"."""
    signature: str = ""
    """All that decides its scores beside its name, as `setting:value|setting:value`. It changes when they would."""
    needs: Needs = Needs.NOTHING
    reads_topic: bool = False
    """Whether it reads a topic's ids or its row, and not only its texts."""
    measures: tuple[str, ...] = SCORE
    headline: str | None = None
    """The measure that ranks runs. None means its only one or, of several, recall under a word limit or the last."""
    higher_is_better: bool = True
    has_direction: bool = True
    """Whether more, or less, is known to be better. If not, as for a time or a cost, no run is ranked by it."""
    rewards_length: bool = False
    """Whether it sees summaries cut to the corpus's word limit, and not whole."""
    is_percentage: bool = False
    """Whether tables show it times 100."""
    is_rating: bool = False
    """Whether it is people's judgement, which `correlate` holds the other metrics against."""
    is_leading: bool = False
    """Whether a table of several metrics is ordered by this one, and not by the first."""
    is_slow: bool = False
    """Whether progress is shown."""
    overlap: Overlap | None = None
    subjects: Sequence[Subject] | None = None
    """The only summaries that it has scores for, if it looks them up."""

    @property
    def title(self) -> str:
        """What tables call it."""
        return self.name

    @property
    def parallelism(self) -> Parallelism:
        """A slow metric is taken to run a model."""
        return Parallelism.THREADS if self.is_slow else Parallelism.PROCESSES

    @property
    def is_cached(self) -> bool:
        """Whether its scores are kept on disk. Its signature must then be certain to change when they would."""
        return self.is_slow

    @property
    def choices(self) -> Mapping[str, object]:
        """Its settings that a user chose or left at the default, as JSON values. A gate baseline records them."""
        return {}

    def prepared(self, batch: Batch) -> "Metric":
        """The metric that is to score these items, which are all that it will get, here without their docsets.

        One that learns from them all, as IDF does, returns a twin whose signature says what it learned.
        """
        return self

    def jackknifed(self) -> "Metric | None":
        """A twin that averages over leaving out each reference, if it has a faster way than scoring every subset."""
        return None

    @abstractmethod
    def score(self, batch: Batch) -> Scores:
        """Scores each summary, an empty one too, whatever else is in its batch.

        Raises `UnscorableError` for an item that should stop the work.
        """

    @classmethod
    def score_together(cls, metrics: Sequence[Self], batch: Batch) -> list[Scores]:
        """Scores a batch by several metrics of this class. A class whose metrics can share work overrides it."""
        return [metric.score(batch) for metric in metrics]
