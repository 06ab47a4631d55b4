"""The Perl's word and byte limits, which cut raw lines before anything is tokenized."""


def first_words(text: bytes, limit: int) -> bytes:
    """Cuts a text to the word limit. A line that starts with a blank spends one word of the limit on it."""
    kept = []
    for line in text.split(b"\n"):
        words = line.split()
        fields = [b"", *words] if words and line[:1].isspace() else words
        kept.append(b" ".join(fields[:limit]))
        if (limit := limit - len(fields)) <= 0:
            break
    return b"\n".join(kept)


def first_bytes(text: bytes, limit: int) -> bytes:
    """Cuts a text to the byte limit. Line ends are not counted, and the cut may fall inside a word."""
    kept = []
    for line in text.split(b"\n"):
        kept.append(line[:limit])
        if (limit := limit - len(line)) <= 0:
            break
    return b"\n".join(kept)


def lines_under(text: bytes, limit: int) -> bytes:
    """Cuts a text for Lsum and W under a byte limit, for which the Perl forgets to add up the lines' lengths."""
    kept = []
    for line in text.split(b"\n"):
        kept.append(line[:limit])
        if len(line) >= limit:
            break
    return b"\n".join(kept)
