"""Makes one detail of a faithful summary wrong. People's labels hold too few wrong units or drugs to learn from."""

from tacbench.claims import english
from tacbench.claims.languages import NOT
from tacbench.claims.values import unit_names

AUXILIARIES = ("is", "was", "are", "were", "has", "have", "had", "will", "can", "did", "does")
OTHER_UNITS = {"mg": "mcg", "day": "weeks", "week": "months", "month": "years", "hour": "minutes", "year": "months"}


def planted(summary, claims, strangers, random, edits=()):
    """Yields the summary with one fault of each kind that fits it, and the fault's span.

    `claims` are its alignments, and `strangers` the words of another document.
    """
    for edit in edits or (*NUMBER_EDITS, _new_name, _swapped_name, _denial, drop_denial, _opposite, _rare_word):
        choices = [
            (claim.claim.span_of(word.start, word.end), text)
            for claim in claims
            for index, word in enumerate(claim.words)
            if word.term in claim.evidence_terms and (text := edit(claim, index, strangers, random)) is not None
        ]
        if choices:
            (start, end), text = random.choice(choices)
            yield summary[:start] + text + summary[end:], (start, start + len(text) + 1)


def _number(claim, index, strangers, random):
    word = claim.words[index]
    if word.values and word.text.isdecimal():
        return str(random.choice([int(word.text) * 10 + 10, int(word.text) + random.randint(1, 9)]))
    return random.choice(["two", "three", "six", "nine"]) if word.text in ("four", "five", "seven", "eight") else None


def _added_number(claim, index, strangers, random):
    word = claim.words[index]
    is_plural = word.text.islower() and word.text.endswith("s") and word.term[0] not in "_#"
    return (
        f"{random.randint(5, 99)} {word.text}" if is_plural and not any(each.values for each in claim.words) else None
    )


def _swapped_number(claim, index, strangers, random):
    if not claim.words[index].values or claim.words[index].text == "one":
        return None
    own = (word for passage in claim.sources.passages[:40] if "#" in "".join(passage.terms) for word in passage.words)
    return _pick([word for word in own if word.text.isdecimal() and word.term not in claim.evidence_terms], random)


def _unit(claim, index, strangers, random):
    word = claim.words[index]
    if index and claim.words[index - 1].values:
        return "€" if word.text == "$" else OTHER_UNITS.get(unit_names().get(word.text))
    return None


def _is_name(word):
    return word.start > 1 and word.text.istitle() and word.term[0] not in "_#" and len(word.text) > 2


def _pick(words, random):
    return random.choice(words).text if words else None


def _new_name(claim, index, strangers, random):
    if not _is_name(claim.words[index]._replace(start=2)) or (not index and claim.terms[0] in english.common_words()):
        return None
    return _pick([word for word in strangers if _is_name(word) and word.term not in claim.sources], random)


def _swapped_name(claim, index, strangers, random):
    if not _is_name(claim.words[index]):
        return None
    own = random.choice(claim.sources.passages).words
    return _pick([word for word in own if _is_name(word) and word.term not in claim.terms], random)


def _denial(claim, index, strangers, random):
    word = claim.words[index]
    return f"{word.text} not" if word.text in AUXILIARIES and NOT not in claim.terms else None


def drop_denial(claim, index, strangers, random):
    return {"not": "", "no": "some", "never": "", "without": "with", "denies": "reports"}.get(claim.words[index].text)


def _opposite(claim, index, strangers, random):
    text = claim.words[index].text
    others = [
        side[0]
        for sides in english.contrasts()
        if any(text in side for side in sides)
        for side in sides
        if text not in side
    ]
    return random.choice(others) if others and text not in ("he", "she", "his", "her", "him", "up", "down") else None


def _rare_word(claim, index, strangers, random):
    def is_rare(word):
        return word.text.islower() and word.term[0] not in "_#" and english.common_words().get(word.term, 1e9) > 6000

    if not claim.language.is_english or not is_rare(claim.words[index]):
        return None
    return _pick([word for word in strangers if is_rare(word) and word.term not in claim.sources], random)


NUMBER_EDITS = (_number, _added_number, _swapped_number, _unit)
