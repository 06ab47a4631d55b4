"""The one join: which topic each row of another table is about.

Rows join by id; else by their texts, or a column that plainly names an item; else in order.
Where two readings differ and neither is plain, the join is refused, with the option for each.
"""

import logging
import re
from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from enum import IntEnum
from itertools import cycle, product
from typing import Any, NamedTuple

from tacbench.corpus.cells import fingerprint, loosely
from tacbench.corpus.raw_table import INDEX
from tacbench.corpus.roles import NO_COLUMN, advice, plain_name
from tacbench.errors import InputError
from tacbench.model import Key, SourceRows

_NIST_TOPIC = re.compile(r"(d\d{3,5})[a-z]?")
_ROW_NUMBER = "row number"
_TOPIC_TEXTS = ("documents", "references", "summary")


class Ground(IntEnum):
    """Why two columns would be the same ids, the best reason first."""

    PLAIN = 0  # both are called ids, or were chosen
    SAME_NAME = 1
    SAME_VALUES = 2
    DOUBTFUL = 3  # one of them only counts its rows


class Match(NamedTuple):
    """One way to join. `owners` has each row's place among the topics, or None where its id is unknown."""

    owners: Sequence[int | None]
    columns: tuple[str, ...] = ()
    ground: Ground = Ground.PLAIN

    @property
    def is_complete(self) -> bool:
        return None not in self.owners

    def rank(self) -> tuple[bool, Ground, bool]:
        """Orders matches, the best first. Values that happen to agree never make up for an id that one side lacks."""
        return not self.is_complete or self.ground > Ground.SAME_NAME, self.ground, not self.is_complete

    @property
    def remedy(self) -> str:
        """The end of a message about ids that one side lacks."""
        options = f"name the id with {advice('topic', 'NAME')}, or pair by order with {advice('topic', NO_COLUMN)}"
        return f"; they were joined by {_both(self.columns)}, so {options}" if self.ground else ""


def join(topics: SourceRows, rows: SourceRows) -> Match:
    """Finds each row's topic. The caller decides whether a topic may have no row, or several."""
    can_be_in_order = len(topics) == len(rows) and topics.is_ordered and rows.is_ordered
    in_order = Match(list(range(len(rows)))) if can_be_in_order else None
    if in_order and any(side.is_chosen and not side.ids for side in (topics, rows)):
        return in_order
    matches = sorted(_id_matches(topics, rows), key=Match.rank)
    sure = [match for match in matches if match.ground < Ground.DOUBTFUL]
    if sharing := [match for match in sure if any(owner is not None for owner in match.owners)]:
        return _by_ids(sharing, topics, rows)
    if by_texts := _by_texts(topics, rows, in_order):
        return by_texts
    if sure or (matches and not in_order):
        return (sure or matches)[0]
    if not in_order:
        raise InputError(f"{rows.place} has {len(rows):,} items, but {topics.place} has {len(topics):,}")
    _refuse_other_orders(matches, topics, rows)
    for with_ids, without in [(topics, rows), (rows, topics)]:
        if any(are_unique(keys) and not is_counting(keys, 0) for keys in with_ids.ids.values()):
            _note(f"Paired in order, for want of ids in {without.place}, with the items of {with_ids.place}")
    return in_order


def _id_matches(topics: SourceRows, rows: SourceRows) -> Iterator[Match]:
    """Joins by each pair of columns that could be the same ids."""
    ours, theirs = _usable_ids(topics, rows), _usable_ids(rows, topics)
    if not _usable_ids(topics, SourceRows()):  # a user may have seen the topics' numbers, and used them
        ours = {_ROW_NUMBER: topics.keys} | ours
    for (name, known), (other, keys) in product(ours.items(), theirs.items()):
        ground = _ground(topics, name, rows, other)
        if known == keys and (ground is Ground.PLAIN or are_unique(keys)):
            yield Match(list(range(len(keys))), (name, other), ground)
        elif are_unique(known) and (name, other) != (_ROW_NUMBER, INDEX):
            places = {key: place for place, key in enumerate(known)}
            resolved = resolve_keys(keys, places)
            match = Match([places[key] if (key := resolved[each]) else None for each in keys], (name, other), ground)
            # A column that repeats, such as a batch's id, is the rows' id only if it leads to several topics.
            if _is_plain(rows, other) or are_unique(keys) or (match.is_complete and len(resolved) > 1):
                yield match
        elif ground is Ground.PLAIN and name != _ROW_NUMBER:
            raise InputError(f"{topics.place}: the id {Counter(known).most_common(1)[0][0].topic} appears twice")


def _usable_ids(side: SourceRows, other: SourceRows) -> dict[str, Sequence[Key]]:
    """Leaves out an index that only counts the rows, unless the user asked for a join by id."""
    is_asked = side.is_chosen or other.is_chosen
    return {name: keys for name, keys in side.ids.items() if name != INDEX or is_asked or not is_counting(keys, 0)}


def _ground(topics: SourceRows, name: str, rows: SourceRows, other: str) -> Ground:
    """Says why these two columns would be the same ids."""
    keys = rows.ids[other]
    if name == _ROW_NUMBER:
        is_said = not rows.is_ordered or (rows.is_chosen and set(keys) <= set(topics.keys))
        return Ground.PLAIN if is_said else Ground.DOUBTFUL
    known, are_namesakes = topics.ids[name], plain_name(name) == plain_name(other)
    is_first, is_other_first = name == next(iter(topics.ids)), other == next(iter(rows.ids))
    are_said = topics.is_chosen or rows.is_chosen or (topics.has_plain_id and rows.has_plain_id)
    if is_first and is_other_first and are_said:
        return Ground.PLAIN
    if INDEX in (name, other):
        is_doubtful = not are_namesakes and (is_counting(known, 0) or is_counting(keys, 0))
    elif are_namesakes:
        is_doubtful = is_counting(known) and is_counting(keys) and (known == keys or not (is_first and is_other_first))
    else:
        is_doubtful = (is_counting(known) and (known == keys or not is_first)) or (
            is_counting(keys) and not is_other_first
        )
    return Ground.DOUBTFUL if is_doubtful else Ground.SAME_NAME if are_namesakes else Ground.SAME_VALUES


def _is_plain(side: SourceRows, name: str) -> bool:
    return side.has_plain_id and name == next(iter(side.ids))


def _by_ids(matches: Sequence[Match], topics: SourceRows, rows: SourceRows) -> Match:
    """Takes the best match, unless an equally good one, or the rows' texts, disagree with it."""
    best, *others = matches
    if topics.is_chosen or rows.is_chosen or not best.is_complete:
        return best
    name, other = best.columns
    is_sure = best.ground is Ground.PLAIN and not (
        is_counting(topics.ids.get(name, ())) and is_counting(rows.ids[other])
    )
    for rival in others if not is_sure else ():
        if rival.is_complete and rival.ground <= max(best.ground, Ground.SAME_NAME) and rival.owners != best.owners:
            raise _two_readings(topics, rows, other, rival.columns[1])
    for column, (ours, theirs) in _shared_texts(topics, rows).items():
        if (column in _TOPIC_TEXTS or not is_sure) and _contradicts(best, ours, theirs):
            raise InputError(
                f"{topics.place} and {rows.place}: rows with one {_both(best.columns)} have each other's {column}; "
                f"correct or remove those ids, or insist on them with {advice('topic', other)}"
            )
    return best


def _by_texts(topics: SourceRows, rows: SourceRows, in_order: Match | None) -> Match | None:
    """Joins by all the texts that both sides have. None if there are none, or if some differ but none is misplaced."""
    shared = _shared_texts(topics, rows)
    whole = {name: (ours, theirs) for name, (ours, theirs) in shared.items() if set(theirs) <= set(ours)}
    if not whole:
        for name, cells in shared.items():
            if in_order and _contradicts(in_order, *cells):
                raise _two_readings(topics, rows, name, NO_COLUMN, can_join=False)
        return None
    ours, theirs = (list(zip(*columns, strict=True)) for columns in zip(*whole.values(), strict=True))
    if in_order and ours == theirs:
        return in_order
    places: dict[Hashable, list[int]] = {}
    for place, texts in enumerate(ours):
        places.setdefault(texts, []).append(place)
    # Data sets repeat a few articles. That does no harm, where such topics are alike in all that is scored.
    scored = [topics.texts[role] for role in _TOPIC_TEXTS if role in topics.texts]
    if len(set(zip(ours, *scored, strict=False))) > len(places) or not places.keys() >= set(theirs):
        raise _two_readings(topics, rows, next(iter(whole)), NO_COLUMN, can_join=False)
    turns = {texts: cycle(alike) for texts, alike in places.items()}
    return Match([next(turns[texts]) for texts in theirs])


def _shared_texts(topics: SourceRows, rows: SourceRows) -> dict[str, tuple[Sequence[int], Sequence[int]]]:
    """Finds the columns of texts that are the same on both sides, at least in part."""

    def is_shared(name: str, ours: Sequence[int], theirs: Sequence[int]) -> bool:
        known = set(ours) - {0}
        found = sum(map(known.__contains__, theirs))
        return found > 0 if name in _TOPIC_TEXTS else 2 * found > len(theirs) and 2 * len(known) > len(ours)

    return {name: cells for name, cells in _namesakes(topics.texts, rows.texts).items() if is_shared(name, *cells)}


def _contradicts(match: Match, ours: Sequence[int], theirs: Sequence[int]) -> bool:
    """Tells whether any row has the text of another topic than the one that it is matched to."""
    known = set(ours) - {0}
    pairs = zip(match.owners, theirs, strict=True)
    return any(owner is not None and ours[owner] not in (text, 0) and text in known for owner, text in pairs)


def _refuse_other_orders(matches: Iterable[Match], topics: SourceRows, rows: SourceRows) -> None:
    """Refuses to pair in order where any column suggests another order."""
    for match in matches:
        if match.is_complete and match.owners != list(range(len(rows))):
            raise _two_readings(topics, rows, INDEX if INDEX in match.columns else match.columns[1], NO_COLUMN)
    ours, theirs = (_all_marks(side) for side in (topics, rows))
    pairs = [(name, *cells) for name, cells in _namesakes(ours, theirs).items()]
    for side, own, other in [(topics, ours, theirs), (rows, theirs, ours)]:
        # The other side may have these ids under a name that says nothing.
        ids = [own[name] for name in _usable_ids(side, SourceRows())]
        pairs += [(name, marks, cells) for marks in ids for name, cells in other.items() if name != INDEX]
    for name, one, another in pairs:
        if one != another and Counter(one) == Counter(another):
            raise _two_readings(topics, rows, name, NO_COLUMN, can_join=are_unique(one))


def _all_marks(side: SourceRows) -> dict[str, Sequence[int]]:
    ids = {name: [fingerprint(key.topic) for key in keys] for name, keys in side.ids.items()}
    return {**ids, **side.texts, **side.details}


def _namesakes(ours: Mapping[str, Any], theirs: Mapping[str, Any]) -> dict[str, tuple[Any, Any]]:
    by_name = {plain_name(name): cells for name, cells in theirs.items()}
    return {name: (cells, by_name[plain_name(name)]) for name, cells in ours.items() if plain_name(name) in by_name}


def _two_readings(topics: SourceRows, rows: SourceRows, one: str, other: str, can_join: bool = True) -> InputError:
    first = f"join by it with {advice('topic', one)}" if can_join else "give both an id column"
    second = f"{'pair them in order' if other == NO_COLUMN else f'by {other!r}'} with {advice('topic', other)}"
    cause = f"by {one!r} their rows are in different orders" if other == NO_COLUMN else f"{one!r} is one of two ids"
    return InputError(f"{topics.place} and {rows.place}: {cause}; {first}, or {second}")


def _both(columns: Iterable[str]) -> str:
    return " and ".join(dict.fromkeys(map(repr, columns)))


def _note(note: str) -> None:
    logging.getLogger("tacbench").warning("%s.", note)


def are_unique(values: Sequence[Hashable]) -> bool:
    return len(set(values)) == len(values)


def is_counting(keys: Sequence[Key], start: int | None = None) -> bool:
    """Tells whether ids only count their rows: from `start`, or else from 0 or 1."""
    if start is None:
        start = int(bool(keys) and keys[0].topic == "1")
    return all(key.topic == str(number) for number, key in enumerate(keys, start))


def resolve_keys(keys: Iterable[Key], known: Collection[Key]) -> Mapping[Key, Key | None]:
    """Finds the known key for each key. Letter case, leading zeros and NIST's selector (D1001A) may differ."""
    resolved: dict[Key, Key | None] = {key: key if key in known else None for key in keys}
    if None in resolved.values():
        spellings: dict[Key, Key | None] = {}
        for key in known:
            for spelling in {_loose(key), _loose(Key(str(key)))}:
                spellings[spelling] = None if spelling in spellings else key
        resolved = {key: exact or spellings.get(_loose(key)) for key, exact in resolved.items()}
    return resolved


def _loose(key: Key) -> Key:
    topic = loosely(key.topic)
    if nist := _NIST_TOPIC.fullmatch(topic):
        topic = nist[1]
    return Key(topic.lstrip("0") if topic.isdecimal() else topic, key.docset.casefold())
