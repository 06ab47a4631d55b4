"""Writing a corpus as JSONL."""

from pathlib import Path
from typing import Any

from tacbench.model import Corpus, Document
from tacbench.outputs import json_line, replacing


def document_fields(document: Document) -> dict[str, Any]:
    date = document.date and document.date.isoformat()
    return {"id": document.id, "headline": document.headline, "date": date, "text": document.text}


def _with_dateline(document: Document) -> dict[str, Any]:
    return document_fields(document) | {"text": f"{document.dateline} {document.text}".lstrip()}


def write_corpus(corpus: Corpus, path: Path) -> None:
    """Writes any corpus as JSONL."""
    with replacing(path) as stream:
        for key, entry in corpus.entries.items():
            row = {
                **key._asdict(),
                "category": entry.category,
                "title": entry.title,
                "narrative": entry.narrative,
                "aspects": entry.aspects,
                "word_limit": entry.word_limit,
                "documents": entry.read_documents and list(map(_with_dateline, entry.read_documents())),
                "references": entry.references,
            }
            stream.write(json_line({name: value for name, value in row.items() if value}))
