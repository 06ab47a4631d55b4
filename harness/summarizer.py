"""What a summarizer is, and what one is built from."""

from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass

from tacbench.model import Docset, Example, Usage

Summarizer = Callable[[Docset, int], str | Sequence[str]]
"""Takes a docset and the word limit. Returns the summary, or its sentences."""


@dataclass(frozen=True)
class Summary:
    """A summary, and how it came about. A summarizer that returns one decides its length, and is not cut.

    `uncut` is the whole text, if the runner cut it. A remark completes "3 of 50 docsets ...".
    """

    text: str
    uncut: str = ""
    usage: Usage | None = None
    remarks: tuple[str, ...] = ()


AnySummarizer = Summarizer | Callable[[Docset, int], Awaitable[str | Sequence[str] | Summary]]
"""What the runner can call: an `async` function too."""


@dataclass(frozen=True)
class Material:
    """What a built-in system's `build(material, *, option=default, ...)` may use.

    A system that can store what it learns also has `save(build, examples_by_corpus, path)`.
    A summarizer that was trained earlier lists its topics in an attribute, `training_topics`.

    `docsets` streams the corpus that is being summarized, without its references.
    `examples` never includes a topic that the summarizer will be run on, except for the oracle.
    """

    docsets: Callable[[], Iterable[Docset]] = tuple
    examples: Sequence[Example] = ()


@dataclass(frozen=True)
class Trainable:
    """A user's training step: a function from examples to a summarizer."""

    train: Callable[..., AnySummarizer]

    def __call__(self, examples: Sequence[Example], **options: object) -> AnySummarizer:
        return self.train(examples, **options)


def trainable(train: Callable[..., AnySummarizer]) -> Trainable:
    """Marks a function that takes a list of (docset, references) and returns a summarizer."""
    return Trainable(train)
