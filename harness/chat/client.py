"""One request to a model, with a check that the server read all of it. Retries and time-outs are the caller's."""

import re
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from tacbench.chat.refusals import SHORTEN
from tacbench.chat.replies import Reply, read_reply, tokens_read
from tacbench.chat.server import Server, find_server
from tacbench.errors import InputError, listing, needing_extra
from tacbench.masking import is_secret
from tacbench.retrying import AttemptError, FailureKind, Patience

Messages = Sequence[Mapping[str, str]]

DEFAULT_PATIENCE = Patience(timeout=600)  # as the official client's

_RESERVED = ("messages", "n", "stream")
_KEYS = ("prompt_cache_key",)  # parameters that only sound secret
_BUDGETS = ("max_completion_tokens", "max_tokens")
_ABOUT_THE_SCHEMA = re.compile("response_format|schema|grammar", re.IGNORECASE)
_SMALLEST_CONTEXT, _SMALLEST_USUAL_CONTEXT = 256, 1024  # tokens
_LEAST_PADDING = 8  # words


@dataclass
class _Learned:
    """What a server's answers have shown so far."""

    served_name: str = ""
    rejects_schemas: bool = False
    tokens_that_fit: int = 0


@dataclass(frozen=True)
class ChatModel:
    """A model on a server, and the parameters that go with each request, which are only those that were set."""

    server: Server
    name: str
    parameters: Mapping[str, Any]
    learned: _Learned = field(default_factory=_Learned, compare=False)

    async def ask(
        self, messages: Messages, unanswered: FailureKind = FailureKind.UNKNOWN, schema: Mapping[str, Any] | None = None
    ) -> Reply:
        """Gets a reply, in the form of the JSON `schema` if the server takes one.

        Raises AttemptError, of a kind that says whether to ask again: `unanswered`, if the model gave no answer.
        """
        start = time.perf_counter()
        response = await self._post({"model": self.name, "messages": messages, **self.parameters}, schema)
        budget = next((self.parameters[name] for name in _BUDGETS if type(self.parameters.get(name)) is int), None)
        reply = read_reply(response, time.perf_counter() - start, unanswered, budget)
        if await self._was_cut(messages, reply, is_ollama=response.get("system_fingerprint") == "fp_ollama"):
            raise cut_prompt(reply)
        self.learned.served_name = reply.model or self.name
        return reply._replace(model=self.learned.served_name)

    async def sample(self, messages: Messages) -> Mapping[str, Any]:
        """Gets a response of one token, for what it says about the server."""
        others = {name: value for name, value in self.parameters.items() if name not in _BUDGETS}
        return await self.server.complete({"model": self.name, "messages": messages, **others, "max_tokens": 1})

    async def _post(self, request: Mapping[str, Any], schema: Mapping[str, Any] | None) -> Mapping[str, Any]:
        if not schema or self.learned.rejects_schemas or "response_format" in request:
            return await self.server.complete(request)
        form = {"type": "json_schema", "json_schema": {"name": "reply", "strict": True, "schema": schema}}
        try:
            return await self.server.complete({**request, "response_format": form})
        except AttemptError as error:
            if error.failure.kind is not FailureKind.REJECTED and not _ABOUT_THE_SCHEMA.search(error.failure.cause):
                raise
        response = await self.server.complete(request)
        self.learned.rejects_schemas = True
        return response

    async def _was_cut(self, messages: Messages, reply: Reply, is_ollama: bool) -> bool:
        """Whether the server dropped part of the prompt without a word, to fit it or the reply in its context.

        A count of tokens only raises the suspicion. So the prompt is padded by the reply's length and sent again:
        if all of that fits, the count grows by as much.
        """
        read, padding = reply.input_tokens or 0, max(reply.output_tokens or 0, _LEAST_PADDING)
        size = sum(len(message["content"].encode(errors="replace")) for message in messages)
        is_short = read >= _SMALLEST_USUAL_CONTEXT and has_fewer_tokens_than_words(messages, reply)
        is_suspect = is_ollama or is_short or read % _SMALLEST_CONTEXT == 0
        if not is_suspect or not _SMALLEST_CONTEXT <= read < size or read + padding <= self.learned.tokens_that_fit:
            return False
        *others, last = messages
        try:
            padded = tokens_read(await self.sample([*others, {**last, "content": last["content"] + " x" * padding}]))
        except AttemptError as error:
            if error.failure.kind is not FailureKind.REJECTED:
                raise
            return False  # a server that refuses what is too long does not cut it
        if (padded or 0) < read + padding / 2:
            return True
        self.learned.tokens_that_fit = max(self.learned.tokens_that_fit, padded or 0)
        return False

    def remarks_on(self, messages: Messages, reply: Reply) -> list[str]:
        """What a reader should know of a reply. Each completes "3 of 50 docsets ..." or "... summaries ..."."""
        is_short = has_fewer_tokens_than_words(messages, reply)
        applies = {
            "got a reply that the token budget cut off": reply.is_cut_off,
            "got a reply over the token budget, which the server ignored; Ollama takes only max_tokens": (
                reply.is_over_budget
            ),
            "may have been cut by the server, which counted fewer tokens than words": is_short,
            f"got their reply from {reply.model}, which the server gave for {self.name}": reply.model != self.name,
        }
        return [remark for remark, does_apply in applies.items() if does_apply]


def find_model(
    user: str, name: str, url: str, key_variable: str, key_header: str, parameters: Mapping[str, Any]
) -> ChatModel:
    """Checks the options of `user`, a system or metric, before any request."""
    with needing_extra("chat", user):
        import openai  # noqa: F401
    if not name:
        raise InputError(f"{user} needs a model: {user},model=NAME")
    if secrets := [option for option, value in parameters.items() if is_secret(option, value) and option not in _KEYS]:
        raise InputError(f"{user} takes no {listing(secrets)}; put the key in OPENAI_API_KEY, or use key-env=NAME")
    if reserved := [option for option in _RESERVED if option in parameters]:
        raise InputError(f"{user} asks for one whole reply to its own messages, so it takes no {listing(reserved)}")
    if "base_url" in parameters:
        raise InputError(f"{user} takes the server's address as url=, not base_url=")
    return ChatModel(find_server(url, key_variable, key_header), name, parameters)


def has_fewer_tokens_than_words(messages: Messages, reply: Reply) -> bool:
    """A prompt that was read whole has at least about a token for each word."""
    words = sum(len(message["content"].split()) for message in messages)
    return 0 < (reply.input_tokens or 0) < 0.9 * words


def cut_prompt(reply: Reply) -> AttemptError:
    return AttemptError(
        f"the server read only {reply.input_tokens:,} tokens of the prompt, or had no room left for the reply. Raise "
        f"its context length: for Ollama, set OLLAMA_CONTEXT_LENGTH, or num_ctx in a Modelfile. {SHORTEN}",
        FailureKind.REJECTED,
    )
