"""One call of a summarizer, and what came of it."""

import inspect
from collections.abc import Awaitable, Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from tacbench.errors import InputError, SystemFailedError
from tacbench.limits import MAX_TEXT_CHARACTERS
from tacbench.model import DEFAULT_WORD_LIMIT, Docset, Key
from tacbench.retrying import AttemptError, Failure, FailureKind
from tacbench.summarizer import AnySummarizer, Summary
from tacbench.text.length import cut
from tacbench.user_code.functions import user_traceback

if TYPE_CHECKING:
    from tacbench.event_loop import Awaiter

Outcome = tuple[Key, Summary | Failure]


class Task(NamedTuple):
    docset: Docset
    word_limit: int | None


def is_async(summarizer: Callable[..., Any]) -> bool:
    while isinstance(summarizer, partial):
        summarizer = summarizer.func
    return inspect.iscoroutinefunction(summarizer) or inspect.iscoroutinefunction(type(summarizer).__call__)


def attempt(summarizer: AnySummarizer, task: Task, awaiter: "Awaiter | None" = None) -> Summary | Failure:
    """Whatever the summarizer does, short of ending the process. With an awaiter, it is called on the event loop."""
    call: Callable[[], Any] = partial(summarizer, task.docset, task.word_limit or DEFAULT_WORD_LIMIT)
    try:
        returned = awaiter.result(call) if awaiter else call()
        return _as_summary(_awaited(returned) if inspect.isawaitable(returned) else returned, task.word_limit)
    except AttemptError as error:
        return error.failure
    except InputError as error:
        return Failure(str(error) or repr(error), FailureKind.BAD_INPUT)
    except SystemFailedError as error:
        return Failure(str(error) or repr(error))
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        return Failure(user_traceback(error))


def _awaited(returned: Awaitable[object]) -> object:
    from tacbench.event_loop import Awaiter

    return Awaiter().result(lambda: returned)


def _as_summary(returned: object, word_limit: int | None) -> Summary:
    if isinstance(returned, Summary):
        return replace(returned, text=_as_text(returned.text))
    whole = _as_text(returned)
    text = cut(whole, word_limit)
    return Summary(text, uncut="" if text == whole else whole)


def _as_text(returned: object) -> str:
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
