"""A language model as a summarizer: a prompt file, and any OpenAI-compatible server."""

import asyncio
from dataclasses import dataclass
from typing import Any

from tacbench.cache import Cache
from tacbench.chat.client import ChatModel, Messages, find_model
from tacbench.chat.replies import Reply
from tacbench.chat.reply_cache import ReplyCache
from tacbench.chat.shortening import check_word_budget, shortened
from tacbench.errors import InputError
from tacbench.model import Docset, Usage
from tacbench.summarizer import Summary
from tacbench.systems.chat.prompt import Prompt, load_prompt

_PRICED_TOKENS = 1_000_000


@dataclass(frozen=True)
class Chat:
    """A summarizer that makes one request for each docset. `prices` are of input and output tokens."""

    model: ChatModel
    prompt: Prompt
    max_input_words: int | None
    prices: tuple[float, float] | None
    reuses_replies: bool

    async def __call__(self, docset: Docset, word_limit: int) -> Summary:
        given = shortened(docset, self.max_input_words)
        messages = self.prompt.messages(given, word_limit)
        reply = await (self._ask_once(messages) if self.reuses_replies else self.model.ask(messages))
        applies = {
            f"had documents cut to {self.max_input_words or 0:,} words in all": given is not docset,
            "got a reply with reasoning in it, which was left out": reply.had_reasoning,
            "got an empty reply": not reply.text,
        }
        remarks = (*filter(applies.get, applies), *self.model.remarks_on(messages, reply))
        return Summary(reply.text, usage=self._usage(reply), remarks=remarks)

    async def _ask_once(self, messages: Messages) -> Reply:
        replies = ReplyCache(Cache("chat"), self.model)
        (kept,) = await replies.find([messages])
        reply = kept or await self.model.ask(messages)
        if reply.text and not kept:
            await asyncio.to_thread(replies.store, messages, reply)
        return reply

    def _usage(self, reply: Reply) -> Usage:
        cost = None
        if self.prices and reply.input_tokens is not None and reply.output_tokens is not None:
            input_price, output_price = self.prices
            cost = (reply.input_tokens * input_price + reply.output_tokens * output_price) / _PRICED_TOKENS
        return Usage(1, reply.input_tokens, reply.output_tokens, round(reply.seconds, 4), cost)


def build(
    *,
    model: str = "",
    prompt: str = "",
    url: str = "",
    key_env: str = "",
    key_header: str = "",
    max_input_words: int | None = None,
    input_price: float | None = None,
    output_price: float | None = None,
    cache: bool = False,
    **parameters: Any,
) -> Chat:
    """The summarizer. Prices are for a million tokens, and `parameters` go into each request as they are."""
    check_word_budget(max_input_words)
    prices = None if input_price is None or output_price is None else (input_price, output_price)
    if (input_price, output_price) != (None, None) and (prices is None or min(prices) < 0):
        raise InputError("chat needs both input-price and output-price, each 0 or more, for a million tokens")
    found = find_model("chat", model, url, key_env, key_header, parameters)
    return Chat(found, load_prompt(prompt), max_input_words, prices, cache)
