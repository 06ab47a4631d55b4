"""The errors that a user can act on."""


class InputError(ValueError):
    """Bad input or usage. The message names the file, the place and the cause."""


class NeedsTrainingError(InputError):
    """A system that learns was given no examples, and has no weights to fall back on."""


class SystemFailedError(RuntimeError):
    """A summarizer raised, hung or returned something that is not a summary."""
