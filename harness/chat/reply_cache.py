"""Replies that were paid for, kept by the request and by the model that the server said it ran."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from tacbench.cache import Cache, cache_key
from tacbench.chat.client import ChatModel, Messages
from tacbench.chat.replies import Reply, served_name
from tacbench.retrying import AttemptError

_LAYOUT = 2  # of an entry; raising it retires those laid out otherwise
_GREETING = [{"role": "user", "content": "Hello"}]
_GREETING_SECONDS = 60


@dataclass(frozen=True)
class ReplyCache:
    cache: Cache
    model: ChatModel

    async def find(self, questions: Sequence[Messages]) -> list[Reply | None]:
        """The reply, if one is kept, that the server's present model gave to each question."""
        name = self.model.learned.served_name or await self._identify()
        keys = [self._key(name, messages) for messages in questions]
        stored = await asyncio.to_thread(self.cache.find, keys)
        return [Reply(*stored[key]) if key in stored else None for key in keys]

    def store(self, messages: Messages, reply: Reply) -> None:
        self.cache.store({self._key(reply.model, messages): reply, self._key(): reply.model})

    async def _identify(self) -> str:
        """Names the server's model. One that last answered under another name is asked, as it may have changed."""
        name: str = (await asyncio.to_thread(self.cache.find, [self._key()])).get(self._key(), self.model.name)
        if name != self.model.name:
            # A server that cannot say leaves the last name standing, and the replies are shown under that name.
            with suppress(AttemptError, TimeoutError):
                name = served_name(await asyncio.wait_for(self.model.sample(_GREETING), _GREETING_SECONDS)) or name
            self.model.learned.served_name = name
        return name

    def _key(self, *parts: object) -> str:
        return cache_key(_LAYOUT, self.model.server.identity, self.model.name, self.model.parameters, *parts)
