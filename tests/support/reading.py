"""Writing small inputs, and seeing what `score` makes of them."""

import json
import re
import shlex
from pathlib import Path

from tacbench.cli.reading_options import opener_for
from tacbench.corpus.pairs import load_pairs


def write(name, content):
    """Writes bytes or text as they are, and anything else as JSON, or as JSONL if the name says so."""
    path = Path(name)
    if not isinstance(content, str | bytes):
        content = "".join(f"{json.dumps(row)}\n" for row in content) if path.suffix == ".jsonl" else json.dumps(content)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def paired(summaries, *references, documents=None, column=None, encoding=None):
    """Each summary, and then its references."""
    corpus, run = load_pairs(summaries, references, documents, opener_for(column, encoding))
    return [(text, *corpus.entries[key].references) for key, text in run.summaries.items()]


def advised(message, option="--column"):
    """The values that a message gives for an option, as a shell would pass them."""
    typed = re.findall(rf"{option} ('[^']*'|[^\s,;]*[^\s,;.])", str(message))
    return [shlex.split(value)[0] for value in typed]


def figures(finished, name="f1"):
    """One column of a command's JSON."""
    return [row[name] for row in json.loads(finished.out)["rows"]]
