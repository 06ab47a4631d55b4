"""Getting verdicts from a model: overlapped, retried, and each one cached as soon as it is paid for."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial

from tacbench.cache import Cache
from tacbench.chat.client import ChatModel, Messages, cut_prompt
from tacbench.chat.refusals import quoted
from tacbench.chat.replies import Reply
from tacbench.chat.reply_cache import ReplyCache
from tacbench.errors import SystemFailedError
from tacbench.event_loop import Awaiter
from tacbench.metrics.judge.questions import corrected
from tacbench.metrics.judge.rubric import Rubric
from tacbench.metrics.judge.rulings import UnreadableError, read_rulings, reply_schema
from tacbench.retrying import AttemptError, Failure, FailureKind, Patience, attempt_all, describe_failures


@dataclass
class Question:
    """Asks for `count` verdicts on the summary at `place`. `fault` is what was wrong in the last reply, if any."""

    place: str
    messages: Messages
    count: int
    fault: str = ""
    tokens_read: int = 0


def ask_all(model: ChatModel, rubric: Rubric, questions: Sequence[Question], patience: Patience) -> list[Reply]:
    """A readable reply to each question, or SystemFailedError once all have had their turn."""
    cache, keys = ReplyCache(Cache("judge"), model), [str(question.messages) for question in questions]
    found = Awaiter().result(partial(cache.find, [question.messages for question in questions]))
    replies = {key: reply for key, reply in zip(keys, found, strict=True) if reply}
    unasked = {key: question for key, question in zip(keys, questions, strict=True) if key not in replies}
    failures: list[tuple[str, Failure]] = []
    with closing(Awaiter(patience.timeout)) as awaiter:
        attempts = attempt_all(lambda key: _attempt(model, rubric, unasked[key], awaiter), unasked, patience)
        with closing(attempts):
            for key, outcome in attempts:
                if isinstance(outcome, Failure):
                    failures.append((unasked[key].place, outcome))
                else:
                    cache.store(unasked[key].messages, outcome)
                    replies[key] = outcome
    if failures:
        message = describe_failures("judge", sorted(failures, key=str), len(set(keys)) - len(replies) - len(failures))
        raise SystemFailedError(f"{message}\n\nEvery verdict so far is cached, and will not be asked for again.")
    return [replies[key] for key in keys]


def _attempt(model: ChatModel, rubric: Rubric, question: Question, awaiter: Awaiter) -> Reply | Failure:
    messages = corrected(question.messages, question.fault) if question.fault else question.messages
    try:
        reply = awaiter.result(
            partial(model.ask, messages, FailureKind.BAD_REPLY, reply_schema(rubric, question.count))
        )
    except AttemptError as error:
        return error.failure
    if 0 < (reply.input_tokens or 0) < question.tokens_read:
        return cut_prompt(reply).failure
    try:
        read_rulings(reply.text, rubric, question.count)
    except UnreadableError as error:
        question.fault, question.tokens_read = str(error), question.tokens_read or reply.input_tokens or 0
        cut_off = ", as the token budget (max_tokens) cut it off" if reply.is_cut_off else ""
        return Failure(f"the reply {error}{cut_off}: {quoted(reply.text)}", FailureKind.BAD_REPLY)
    return reply
