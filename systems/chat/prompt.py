"""From a Jinja file and a docset to a chat's messages. The template is sandboxed, and texts are only its data."""

from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import jinja2
from jinja2.meta import find_undeclared_variables
from jinja2.sandbox import ImmutableSandboxedEnvironment

from tacbench.chat.client import Messages
from tacbench.errors import InputError, listing
from tacbench.files import read_text
from tacbench.masking import hidden
from tacbench.model import Docset
from tacbench.systems.chat.fields import ShownDocset, printed

_DEFAULT = Path(__file__).with_name("default.j2")
_DOCSET_FIELDS = {"topic", "name", "title", "narrative", "category", "aspects", "documents", "sentences", "earlier"}
_FIELDS = {*_DOCSET_FIELDS, "docset", "word_limit"}
_ENVIRONMENT = ImmutableSandboxedEnvironment(
    undefined=jinja2.StrictUndefined, finalize=printed, trim_blocks=True, lstrip_blocks=True
)


@dataclass(frozen=True)
class Prompt:
    """A template's text is the user's message. What it sets as `system` is the system's."""

    place: str
    text: str

    @property
    def public_text(self) -> str:
        return hidden(self.text)

    def messages(self, docset: Docset, word_limit: int) -> Messages:
        shown = ShownDocset.of(docset)
        fields = {name: getattr(shown, name) for name in _DOCSET_FIELDS}
        try:
            rendered = _compiled(self.text).make_module(fields | {"docset": shown, "word_limit": word_limit})
        except Exception as error:
            raise InputError(f"{self.place}: fails on {docset.key}: {error}") from None
        contents = {"system": str(getattr(rendered, "system", "")).strip(), "user": str(rendered).strip()}
        if not contents["user"]:
            raise InputError(f"{self.place}: gives an empty message for {docset.key}")
        return [{"role": role, "content": content} for role, content in contents.items() if content]


def load_prompt(file: str) -> Prompt:
    """The prompt in a file, or the default one. Slips are refused here, before any request is paid for."""
    path = Path(file) if file else _DEFAULT
    text = read_text(path)
    try:
        _compiled(text)
        used = find_undeclared_variables(_ENVIRONMENT.parse(text))
    except jinja2.TemplateSyntaxError as error:
        raise InputError(f"{path}, line {error.lineno}: {error.message}") from None
    if unknown := used - _FIELDS - _assigned(text):
        raise InputError(f"{path}: no field {listing(sorted(unknown))}; a prompt has {listing(sorted(_FIELDS), 20)}")
    if not used & {"docset", "documents", "sentences", "title"}:
        raise InputError(f"{path}: shows the model nothing to summarize; put {{{{ documents }}}} where the texts go")
    return Prompt(str(path), text)


def _assigned(text: str) -> set[str]:
    """Jinja counts as undeclared a name that is set only under an `if`."""
    return {name.name for name in _ENVIRONMENT.parse(text).find_all(jinja2.nodes.Name) if name.ctx == "store"}


@lru_cache(maxsize=16)
def _compiled(text: str) -> jinja2.Template:
    return _ENVIRONMENT.from_string(text)
