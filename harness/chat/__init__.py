"""Asking a language model on any OpenAI-compatible server, for the system `chat` and the metric `judge`."""
