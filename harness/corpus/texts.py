"""Pairing the summaries, references and documents that a Python program holds."""

import logging
import math
from collections.abc import Hashable, Iterable, Mapping, Sequence, Set
from itertools import chain
from typing import Any, NamedTuple

from tacbench.corpus.cells import MOST_ONE_WORD_TEXTS, are_tokens, are_words, is_chat, text_in, transcribed
from tacbench.corpus.columns import Columns, is_summary_name
from tacbench.corpus.ids import refuse_unmatched
from tacbench.corpus.sources.object_rows import is_table
from tacbench.corpus.sources.opening import Opener, advising_in_python
from tacbench.errors import InputError
from tacbench.limits import MAX_TEXT_CHARACTERS, refuse_over


class PairedTexts(NamedTuple):
    """Parallel lists. `references` and `documents` are empty when none were given."""

    items: Sequence[Hashable]
    summaries: list[str]
    references: list[tuple[str, ...]]
    documents: list[tuple[str, ...]]


class _Side(NamedTuple):
    """One argument's values, and their labels if it has any: a dict's keys or a Series' index."""

    values: list[Any]
    labels: list[Hashable] | None = None
    is_dict: bool = False


def pair_texts(summaries: Any, references: Any = None, documents: Any = None) -> PairedTexts:
    """Gives each summary its references and its documents, each a text or a list of texts.

    Dicts and Series join by label, and lists by order. One string is one summary. A table, such as a DataFrame,
    is read as `tacbench score` reads a file.
    """
    if isinstance(summaries, str):
        summaries, references, documents = [summaries], _for_one(references), _for_one(documents)
    if any(map(is_table, (summaries, references, documents))) or _is_dict_of_columns(summaries):
        return _pair_tables(summaries, references, documents)
    side = _side(summaries, "summaries")
    items = range(len(side.values)) if side.labels is None else side.labels
    texts = _texts(side.values, items, "summary")
    paired = PairedTexts(
        items,
        texts,
        _groups(_aligned(side, references, "reference"), items, texts, "reference"),
        _apart(_groups(_aligned(side, documents, "document"), items, texts, "document")),
    )
    _refuse_bare_summaries(paired)
    return paired


def _is_dict_of_columns(given: Any) -> bool:
    """Such as {"summary": [...], "reference": [...]}, whose keys are no ids."""
    is_of_lists = isinstance(given, Mapping) and all(map(_is_many, given.values()))
    return is_of_lists and any(is_summary_name(str(name)) for name in given)


def _pair_tables(summaries: Any, references: Any, documents: Any) -> PairedTexts:
    from tacbench.corpus.pairs import read_pairs

    sources = [] if references is None else [_as_source(references)]
    with advising_in_python("To choose a column here, pass that column alone, as in frame['name']."):
        pairs = read_pairs(summaries, sources, _as_source(documents), Opener(), wants_documents=True)
    side = pairs.summaries
    items: Sequence[Hashable] = summaries.index.tolist() if hasattr(summaries, "iloc") else range(len(side))
    if side.plain_id and len(set(side.raw_ids)) == len(side):
        items = side.raw_ids
    texts = [tuple(document.text for document in docset) for docset in pairs.documents]
    given = [groups if any(groups) else [] for groups in (pairs.references, texts)]
    return PairedTexts(items, side.summaries, *given)


def _as_source(given: Any) -> Any:
    """A string is a text here, and no path. In a frame with no known column, each column has a text."""
    if hasattr(given, "iloc") and given.ndim == 2:
        layout = Columns().layout(tuple(map(str, given.columns)))
        if len(layout.unread) == len(layout.names) > 1:
            return given.apply(lambda row: [text for text in row if text == text and text], axis=1)
    return [given] if isinstance(given, str) else given


def _apart(groups: list[tuple[str, ...]]) -> list[tuple[str, ...]]:
    if not groups:
        return groups
    from tacbench.corpus.documents import split_documents

    parts = {group: tuple(chain.from_iterable(map(split_documents, group))) for group in set(groups)}
    return [parts[group] for group in groups]


def _for_one(given: Any) -> Any:
    is_wrapped = isinstance(given, list) and len(given) == 1
    return given if given is None or is_wrapped else [given]


def _side(given: Any, what: str) -> _Side:
    if isinstance(given, str):
        return _Side([given])
    if isinstance(given, Mapping):
        return _Side(list(given.values()), list(given), is_dict=True)
    if hasattr(given, "iloc") and given.ndim == 1:
        return _Side(given.tolist(), given.index.tolist())
    if isinstance(given, Set | bytes) or not isinstance(given, Iterable):
        raise InputError(f"the {what} are a {type(given).__name__}; give two lists, or two dicts")
    return _Side(list(given))


def _aligned(summaries: _Side, given: Any, role: str) -> list[Any]:
    """The other argument's values, in the order of the summaries."""
    if given is None:
        return []
    other = _side(given, f"{role}s")
    if summaries.labels is not None and other.labels is not None:
        return other.values if summaries.labels == other.labels else _by_label(summaries.labels, other, role)
    if summaries.is_dict or other.is_dict:
        raise InputError(f"only one of the summaries and the {role}s has keys; give two lists, or two dicts")
    if len(summaries.values) != len(other.values):
        raise InputError(f"{len(summaries.values):,} summaries, but {role}s for {len(other.values):,}")
    return other.values


def _by_label(labels: list[Hashable], other: _Side, role: str) -> list[Any]:
    values = dict(zip(other.labels or (), other.values, strict=True))
    if len(values) < len(other.values):
        raise InputError(f"the index of the {role}s repeats a label; to pair by position, give lists")
    refuse_unmatched(dict.fromkeys(labels), values, role)
    return [values[label] for label in labels]


def _are_texts(values: list[Any]) -> bool:
    """The usual case, told without a Python loop."""
    return set(map(type, values)) <= {str} and max(map(len, values), default=0) <= MAX_TEXT_CHARACTERS


def _texts(values: list[Any], items: Sequence[Hashable], role: str) -> list[str]:
    if _are_texts(values):
        return values
    return [_text(value, item, role) for item, value in zip(items, values, strict=True)]


def _text(value: Any, item: Hashable, role: str) -> str:
    if _is_many(value) and are_words(tokens := list(value)):
        value = " ".join(tokens)
    elif is_chat(value):
        value = transcribed(value) if role == "document" else text_in(value)
    if not isinstance(value, str):
        raise InputError(f"item {item}: a {role} must be a string, not {type(value).__name__}")
    refuse_over(MAX_TEXT_CHARACTERS, len(value), f"characters in a {role}", f"item {item}")
    return str(value)


def _groups(values: list[Any], items: Sequence[Hashable], summaries: list[str], role: str) -> list[tuple[str, ...]]:
    if _are_texts(values):
        return list(zip(values))
    are_lists_of_texts = set(map(type, values)) <= {list, tuple} and not is_chat(values[0])
    groups = list(map(tuple if are_lists_of_texts else _group, values))
    if _look_like_tokens(groups, summaries):
        are_too_many = max(map(len, groups)) > MOST_ONE_WORD_TEXTS
        reading = "the tokens of one text" if are_too_many else "several texts; if they are tokens, join them"
        logging.getLogger("tacbench").warning("Each list of %ss holds single words, and is read as %s.", role, reading)
        groups = [(group,) if group and are_too_many else group for group in groups]
    if _are_texts(list(chain.from_iterable(groups))):
        return groups
    return [tuple(_text(text, item, role) for text in group) for item, group in zip(items, groups, strict=True)]


def _group(value: Any) -> tuple[Any, ...]:
    if _is_many(value) and not is_chat(value):
        return tuple(value)
    is_absent = value is None or (isinstance(value, float) and math.isnan(value))
    return () if is_absent else (value,)


def _is_many(value: Any) -> bool:
    if isinstance(value, list | tuple):
        return True
    return isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping)


def _look_like_tokens(groups: list[tuple[Any, ...]], summaries: list[str]) -> bool:
    """Whether the lists hold single words, beside summaries that are longer than short answers are."""
    if not are_words(chain.from_iterable(groups)) or max(map(len, groups)) < 2:
        return False
    pieces = list(chain.from_iterable(groups))
    is_longer = not are_words(summaries) or max(map(len, summaries)) > 2 * max(map(len, pieces))
    return is_longer and (are_tokens(pieces) or "".join(pieces).isascii())


def _refuse_bare_summaries(paired: PairedTexts) -> None:
    sides = {"references": paired.references, "documents": paired.documents}
    given = {role: groups for role, groups in sides.items() if groups}
    if not given or any(map(all, given.values())):
        return
    for item, *groups in zip(paired.items, *given.values(), strict=True):
        if not any(groups):
            raise InputError(f"item {item}: no {' and no '.join(given)}")
