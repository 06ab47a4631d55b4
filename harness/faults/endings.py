"""Summaries that stop before their last sentence does."""

import re
from collections.abc import Iterator

from tacbench.claims.findings import Finding
from tacbench.faults.draft import Draft
from tacbench.faults.kinds import Fault
from tacbench.faults.style import ends_with_stop
from tacbench.text.length import count_words

# How no English sentence ends, though a stop was put after it. One may well end with "to" or "for".
_DANGLING = re.compile(
    r"(?:\b(?:an?|the|its|their|and|or|but|because|although|whose|which|than|including|despite|during|such as)\.?"
    r"|,\.?|\.\.\.|…|\([^()\n]*)$"
)
_ENDING = 80  # characters


def ending_faults(draft: Draft) -> Iterator[Finding]:
    """Finds an unfinished last sentence, unless the word limit cut it or the sources end one so."""
    text = draft.text.rstrip()
    if draft.style.is_json or count_words(text) == draft.original.word_limit:
        return
    ending = text[-_ENDING:].rpartition("\n")[2]
    lacks_stop = draft.style.has_final_stop and not ends_with_stop(text)
    if (lacks_stop or _DANGLING.search(ending)) and not draft.original.ends_line(ending):
        yield Finding(Fault.CUT_OFF, len(text) - len(ending.rpartition(" ")[2]), len(text))
