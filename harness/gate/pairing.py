"""Pairing a summary's claims with those of another version of it: each is kept, edited, new or lost."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from tacbench.claims.languages import NOT, Language, language_of
from tacbench.claims.outline import Claim, read_outline
from tacbench.claims.terms import is_content, is_number, terms_of

_ALIKE = 0.5  # the share of their terms that two claims have in common, for one to be an edit of the other
_SLIGHT = 2  # terms of content that a slight edit takes away or adds
_FRAGMENT, _LARGEST_RECORD = 3, 6  # terms of a claim that means little alone, and claims that it leans on
_MOST_RIVALS = 50  # claims that have a term; one that more have pairs none, so that time stays linear


class Said(NamedTuple):
    """A claim and its terms. `content` has those that a source could support, and any negation."""

    claim: Claim
    terms: Counter[str]
    content: frozenset[str]


@dataclass(frozen=True)
class Edit:
    """A claim, and the one that it became."""

    old: Said
    new: Said
    language: Language

    @property
    def is_slight(self) -> bool:
        """Whether it is the same claim but for a word or two."""
        return max(len(self.old.content - self.new.content), len(self.new.content - self.old.content)) <= _SLIGHT

    @property
    def is_tiny(self) -> bool:
        """Whether its terms, function words included, are the same but for one and any numbers."""
        came, went = self.new.terms - self.old.terms, self.old.terms - self.new.terms
        return max(sum(count for term, count in each.items() if not is_number(term)) for each in (came, went)) <= 1


@dataclass(frozen=True)
class Pairing:
    """What became of a summary's claims. Those `kept` differ at most in spacing, emphasis and place."""

    kept: Sequence[Said]
    edits: Sequence[Edit]
    new: Sequence[Said]
    lost: Sequence[Said]

    @property
    def is_reworded(self) -> bool:
        """Whether other words took the place of some, as under sampling, and not merely came or went."""
        was, now = content_of(self.changed_from), content_of(self.changed_to)
        return bool(was - now and now - was)

    @cached_property
    def is_mostly_kept(self) -> bool:
        """Whether most of what the shorter version says is in the other too, or all but."""
        same = _size([*self.kept, *(edit.new for edit in self.slight_edits)])
        return 2 * same > _size(self.kept) + min(_size(self.changed_from), _size(self.changed_to))

    def is_regrouped(self, edit: Edit) -> bool:
        """Whether an edit only takes in a claim that is lost, or gives off one that is new."""
        added, removed = edit.new.content - edit.old.content, edit.old.content - edit.new.content
        lost, new = self._unpaired_content
        return added <= lost and removed <= new and bool(added or removed)

    @cached_property
    def _unpaired_content(self) -> tuple[frozenset[str], frozenset[str]]:
        return content_of(self.lost), content_of(self.new)

    @property
    def slight_edits(self) -> list[Edit]:
        return [edit for edit in self.edits if edit.is_slight]

    @property
    def changed_from(self) -> list[Said]:
        return [*(edit.old for edit in self.edits), *self.lost]

    @property
    def changed_to(self) -> list[Said]:
        return [*(edit.new for edit in self.edits), *self.new]

    def reversed(self) -> "Pairing":
        """Gives the change from the new version to the old."""
        return Pairing(
            self.kept, [replace(edit, old=edit.new, new=edit.old) for edit in self.edits], self.lost, self.new
        )


def _size(claims: Sequence[Said]) -> int:
    return sum(len(each.content) for each in claims)


def content_of(claims: Sequence[Said]) -> frozenset[str]:
    return frozenset().union(*(each.content for each in claims))


def pair_claims(old: str, new: str) -> Pairing:
    """Pairs the claims that are the same, and then those most alike, wherever they stand."""
    language = language_of(read_outline(old).text)
    was, now = _read(old, language), _read(new, language)
    unpaired: dict[object, list[int]] = defaultdict(list)
    for place, said in reversed(list(enumerate(was))):
        unpaired[_identity(said)].append(place)
    kept, fresh = [], []
    for said in now:
        twins = unpaired[_identity(said)]
        if twins:
            kept.append(was[twins.pop()])
        else:
            fresh.append(said)
    gone = [was[place] for place in sorted(place for places in unpaired.values() for place in places)]
    pairs = dict(_likest(gone, fresh))
    taken = set(pairs.values())
    return Pairing(
        kept,
        [Edit(gone[pairs[place]], fresh[place], language) for place in sorted(pairs)],
        [said for place, said in enumerate(fresh) if place not in pairs],
        [said for place, said in enumerate(gone) if place not in taken],
    )


def _read(summary: str, language: Language) -> list[Said]:
    """Reads a summary's claims. A label or key counts among a claim's terms, as does the rest of a short one's record.

    So a JSON value of one word pairs with the one that it replaces, and not with its like in another record.
    """
    claims = read_outline(summary).claims
    terms = [terms_of(claim.text, language) for claim in claims]
    said = []
    for record in read_outline(summary).records:
        for place in record:
            claim, own = claims[place], terms[place]
            others = record[:_LARGEST_RECORD] if len(own) <= _FRAGMENT else ()
            setting = (*claim.context[-1:], *(term for each in others if each != place for term in terms[each]))
            content = frozenset(term for term in own if is_content(term) or term == NOT)
            said.append(Said(claim, Counter([*own, *(f":{each}" for each in setting)]), content))
    return said


def _identity(said: Said) -> object:
    return "".join(said.claim.text.split()), frozenset(said.terms)


def _likest(old: Sequence[Said], new: Sequence[Said]) -> Iterator[tuple[int, int]]:
    """Gives the place of each new claim that is like an old one, with that one's. The likest are paired first."""
    holders = defaultdict(list)
    for place, said in enumerate(old):
        for term in said.terms:
            holders[term].append(place)
    candidates = []
    for place, said in enumerate(new):
        for rival in {each for term in said.terms if len(holders[term]) <= _MOST_RIVALS for each in holders[term]}:
            shared = (said.terms & old[rival].terms).total()
            likeness = 2 * shared / (said.terms.total() + old[rival].terms.total())
            if likeness >= _ALIKE:
                candidates.append((-likeness, abs(place - rival), place, rival))
    paired_new, paired_old = set(), set()
    for *_, place, rival in sorted(candidates):
        if place not in paired_new and rival not in paired_old:
            paired_new.add(place)
            paired_old.add(rival)
            yield place, rival
