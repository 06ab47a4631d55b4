"""Getting verdicts from a model: overlapped, retried, and each one cached as soon as it is paid for."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial

from tacbench.cache import Cache
from tacbench.chat.client import ChatModel, Messages
from tacbench.chat.replies import Reply, quoted
from tacbench.errors import SystemFailedError
from tacbench.event_loop import Awaiter
from tacbench.metrics.judge.questions import correction
from tacbench.metrics.judge.rubric import Rubric
from tacbench.metrics.judge.verdicts import UnreadableError, read_verdicts
from tacbench.retrying import AttemptError, Failure, Kind, Patience, attempt_all, describe_failures

_REPLIES = Cache("judge")


@dataclass
class Question:
    """Asks for `count` verdicts on the summary at `place`. `follow_up` answers the last reply, if that was bad."""

    place: str
    messages: Messages
    count: int
    follow_up: Messages = ()


def ask_all(model: ChatModel, rubric: Rubric, questions: Sequence[Question], patience: Patience) -> list[Reply]:
    """A readable reply to each question, or SystemFailedError once all have had their turn."""
    keys = [model.cache_key(question.messages) for question in questions]
    replies = {key: Reply(*stored) for key, stored in _REPLIES.find(keys).items()}
    unasked = {key: question for key, question in zip(keys, questions, strict=True) if key not in replies}
    failures: list[tuple[str, Failure]] = []
    with closing(Awaiter(patience.timeout)) as awaiter:
        attempts = attempt_all(lambda key: _attempt(model, rubric, unasked[key], awaiter), unasked, patience)
        with closing(attempts):
            for key, outcome in attempts:
                if isinstance(outcome, Failure):
                    failures.append((unasked[key].place, outcome))
                else:
                    _REPLIES.store({key: outcome})
                    replies[key] = outcome
    if failures:
        message = describe_failures("judge", sorted(failures, key=str), len(set(keys)) - len(replies) - len(failures))
        raise SystemFailedError(f"{message}\n\nEvery verdict so far is cached, and will not be asked for again.")
    return [replies[key] for key in keys]


def _attempt(model: ChatModel, rubric: Rubric, question: Question, awaiter: Awaiter) -> Reply | Failure:
    try:
        reply = awaiter.result(partial(model.ask, [*question.messages, *question.follow_up], Kind.BAD_REPLY))
    except AttemptError as error:
        return error.failure
    try:
        read_verdicts(reply.text, rubric, question.count)
    except UnreadableError as error:
        question.follow_up = correction(reply.text, str(error)) if reply.text else ()
        cut_off = ", as the token budget (max_tokens) cut it off" if reply.is_cut_off else ""
        return Failure(f"the reply {error}{cut_off}: {quoted(reply.text)}", Kind.BAD_REPLY)
    return reply
