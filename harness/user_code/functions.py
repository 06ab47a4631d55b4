"""Finding a user's function, and showing its errors."""

import os
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any

from tacbench.errors import InputError, SystemFailedError
from tacbench.files import read_text
from tacbench.masking import hidden
from tacbench.user_code.modules import UserCode


def find_function(target: str, loaded: dict[str, UserCode] | None = None) -> tuple[Callable[..., Any], UserCode]:
    """The function that `module:function` or `file.py:function` names, and its code, inside which to call it.

    The code is loaded afresh, unless `loaded` has it by its location. It is then added there.
    """
    typed, _, attribute = target.rpartition(":")
    location = os.path.expanduser(typed)  # noqa: PTH111 - Path's raises on an unknown user
    loaded = {} if loaded is None else loaded
    if location not in loaded:
        text = read_text(Path(location)) if location.endswith(".py") else None
        loaded[location] = UserCode(location, text, Path.cwd())
    code = loaded[location]
    try:
        function: object = code.load()
        with code.active():
            for name in attribute.split("."):
                function = getattr(function, name, None)
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        missing = error.name if isinstance(error, ModuleNotFoundError) else None
        if code.text is None and (not location[:1].isidentifier() or f"{location}.".startswith(f"{missing}.")):
            raise InputError(f"{target}: no module named {location!r}") from None
        raise SystemFailedError(f"{target} failed to import:\n{user_traceback(error)}") from None
    if not callable(function):
        raise InputError(f"{target}: {typed} has no function named {attribute!r}")
    return function, code


def user_traceback(error: BaseException) -> str:
    """The traceback from the first frame that is not ours."""
    frames = error.__traceback__
    while frames and frames.tb_frame.f_globals.get("__name__", "").startswith(("tacbench.", "importlib")):
        frames = frames.tb_next
    return hidden("".join(traceback.format_exception(type(error), error, frames)).rstrip())
