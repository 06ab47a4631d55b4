"""One request to a model, through the official client. Retries and time-outs are the caller's."""

import asyncio
import os
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING, Any
from urllib.parse import parse_qsl, urlsplit

from tacbench.cache import cache_key
from tacbench.chat.replies import Reply, read_reply, refusal
from tacbench.chat.server import Server, find_server
from tacbench.errors import InputError, listing, needing_extra
from tacbench.masking import hidden, is_secret, secrets_in, without
from tacbench.retrying import AttemptError, Kind, Patience

if TYPE_CHECKING:
    from openai import AsyncOpenAI

Messages = Sequence[Mapping[str, str]]

DEFAULT_PATIENCE = Patience(timeout=600)  # as the official client's

_CONNECT_SECONDS = 10
_RESERVED = ("messages", "n", "stream")
_KEYS = ("prompt_cache_key",)  # parameters that only sound secret
_SMALLEST_CONTEXT = 1024  # tokens


@dataclass(frozen=True)
class ChatModel:
    """A model on a server, and the parameters that go with each request, which are only those that were set."""

    server: Server
    name: str
    parameters: Mapping[str, Any]

    def cache_key(self, messages: Messages) -> str:
        """Covers all that decides a reply, which the API key does not."""
        return cache_key(str(self.server), self.name, self.parameters, messages)

    async def ask(self, messages: Messages, unanswered: Kind = Kind.UNKNOWN) -> Reply:
        """Raises AttemptError, of a kind that says whether to ask again: `unanswered`, if the model gave no answer."""
        import openai

        client, headers = _client(self.server, self.server.key, asyncio.get_running_loop()), _headers(self.server)
        request = {"model": self.name, "messages": messages, **self.parameters}
        start = time.perf_counter()
        try:
            # The typed method would refuse parameters that only some servers have, and accept a broken reply.
            body = await client.post("/chat/completions", body=request, cast_to=str, options={"headers": headers})
        except openai.APIStatusError as error:
            raise refusal(error.status_code, error.response.headers, self._hidden(error.response.text)) from None
        except openai.APIError as error:
            cause = self._hidden(str(error.__cause__ or "") or error.message)
            raise AttemptError(f"no answer from {self.server}: {cause}", Kind.UNAVAILABLE) from None
        reply = read_reply(self._without_key(body), time.perf_counter() - start, unanswered)
        if is_read_in_part(messages, reply) and (reply.input_tokens or 0) >= _SMALLEST_CONTEXT:
            raise AttemptError(
                f"the server read only {reply.input_tokens:,} tokens of a longer prompt. Raise its context length, "
                "or cut the documents with the option max-input-words=N",
                Kind.REJECTED,
            )
        return reply

    def _hidden(self, text: str) -> str:
        return hidden(text, [self.server.key, *secrets_in(self.server.url)])

    def _without_key(self, text: str) -> str:
        """A placeholder such as "ollama" may be a word of the reply, but a real key may not."""
        key = self.server.key
        return text if key.isalpha() and len(key) < 16 else without(text, [key])


def find_model(user: str, name: str, url: str, key_variable: str, parameters: Mapping[str, Any]) -> ChatModel:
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
    return ChatModel(find_server(url, key_variable), name, parameters)


def is_read_in_part(messages: Messages, reply: Reply) -> bool:
    """Some servers drop what does not fit without a word. A whole prompt has at least as many tokens as words."""
    words = sum(len(message["content"].split()) for message in messages)
    return 0 < (reply.input_tokens or 0) < 0.9 * words


@lru_cache(maxsize=16)
def _client(server: Server, key: str, loop: asyncio.AbstractEventLoop) -> "AsyncOpenAI":
    """One for each loop, to which its connections are bound."""
    import openai

    # Neither a redirect nor a proxy may take texts that were meant for this machine, or this host, elsewhere.
    connections = openai.DefaultAsyncHttpxClient(follow_redirects=False, trust_env=not server.is_local)
    return openai.AsyncOpenAI(
        api_key=key or "none",
        base_url=server.url.partition("?")[0],
        default_query=dict(parse_qsl(urlsplit(server.url).query)),
        max_retries=0,
        timeout=openai.Timeout(None, connect=_CONNECT_SECONDS),
        http_client=connections,
    )


def _headers(server: Server) -> dict[str, Any]:
    """Overrides what the client takes from the environment, which is meant for the default server alone."""
    from openai import Omit

    if server.is_default and server.key:
        return {}
    custom = [line.partition(":")[0].strip() for line in os.environ.get("OPENAI_CUSTOM_HEADERS", "").splitlines()]
    withheld = [] if server.is_default else ["OpenAI-Organization", "OpenAI-Project", *filter(None, custom)]
    return dict.fromkeys(withheld, Omit()) | {"Authorization": f"Bearer {server.key}" if server.key else Omit()}
