"""Text in a language or script that is neither the run's nor the sources'."""

import re
import unicodedata
from collections.abc import Iterator

from tacbench.claims.findings import Finding
from tacbench.claims.languages import language_of
from tacbench.faults.draft import Draft
from tacbench.faults.kinds import Fault

_BEYOND_LATIN = re.compile(r"[^\W\d_\x00-\u036f\u1e00-\u1eff\u2000-\u2bff]{2,}")
_FEWEST_WORDS = 5  # of content, to tell a sentence's language by


def language_faults(draft: Draft) -> Iterator[Finding]:
    """Finds each foreign claim, and each word in a foreign script."""
    meant = draft.style.language or draft.original.language
    for claim in draft.outline.claims:
        language = language_of(claim.text, meant)
        if language not in (meant, draft.original.language):
            known, novel = draft.count_content(claim.start, claim.end)
            if novel >= max(_FEWEST_WORDS, known):
                yield Finding(Fault.LANGUAGE, claim.start, claim.end, source=language.name.title())
    if meant is draft.original.language and (foreign := list(_BEYOND_LATIN.finditer(draft.text))):
        scripts = set(map(_script, set(draft.original.text)))
        yield from (Finding(Fault.LANGUAGE, *word.span()) for word in foreign if _script(word[0][0]) not in scripts)


def _script(letter: str) -> str:
    """Names a letter's script, by the first word of its name in Unicode."""
    name = unicodedata.name(letter, "").partition(" ")[0]
    return "CJK" if name.startswith(("HIRAGANA", "KATAKANA", "IDEOGRAPHIC")) else name  # Japanese mixes them
