"""One call of a summarizer, and what came of it."""

import inspect
import time
from collections.abc import Callable, Iterator
from typing import NamedTuple

from tacbench.errors import InputError, SystemFailedError
from tacbench.limits import MAX_TEXT_CHARACTERS
from tacbench.model import DEFAULT_WORD_LIMIT, Docset, Key
from tacbench.summarizer import Summarizer
from tacbench.text.length import cut
from tacbench.user_code.functions import user_traceback

_FIRST_PAUSE, _LONGEST_PAUSE = 0.25, 30  # seconds before a retry; each pause is twice the last


class Task(NamedTuple):
    docset: Docset
    word_limit: int | None


class Outcome(NamedTuple):
    """A summary, or else why there is none. `refused` means that the input was at fault, not the system."""

    key: Key
    summary: str = ""
    failure: str = ""
    refused: bool = False


def attempt(summarizer: Summarizer, task: Task) -> Outcome:
    key = task.docset.key
    try:
        returned = summarizer(task.docset, task.word_limit or DEFAULT_WORD_LIMIT)
        if inspect.iscoroutine(returned):
            import asyncio

            returned = asyncio.run(returned)
        return Outcome(key, cut(_as_summary(returned), task.word_limit))
    except (InputError, SystemFailedError) as error:
        return Outcome(key, failure=str(error) or repr(error), refused=isinstance(error, InputError))
    except (Exception, SystemExit) as error:
        return Outcome(key, failure=user_traceback(error))


def with_retries(attempt_once: Callable[[Task], Outcome], task: Task, retries: int) -> Outcome:
    outcome, pause = attempt_once(task), _FIRST_PAUSE
    for _ in range(retries):
        if not outcome.failure or outcome.refused:
            break
        time.sleep(pause)
        outcome, pause = attempt_once(task), min(2 * pause, _LONGEST_PAUSE)
    return outcome


def _as_summary(returned: object) -> str:
    """A sentence a line, with single spaces."""
    sentences = list(returned) if isinstance(returned, list | tuple | Iterator) else returned
    if isinstance(sentences, str):
        sentences = sentences.splitlines()
    if not isinstance(sentences, list):
        raise SystemFailedError(f"it returned {type(returned).__name__}, not a string or a list of sentences")
    for sentence in sentences:
        if not isinstance(sentence, str):
            raise SystemFailedError(f"it returned a list that holds {type(sentence).__name__}, not only strings")
    summary = "\n".join(" ".join(words) for words in map(str.split, sentences) if words)
    if len(summary) > MAX_TEXT_CHARACTERS:
        raise SystemFailedError(f"it returned over {MAX_TEXT_CHARACTERS:,} characters")
    return summary.encode(errors="replace").decode()
