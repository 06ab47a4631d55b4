"""A side whose items are files."""

import logging
from pathlib import Path

from tacbench.corpus.documents import split_documents
from tacbench.corpus.shelf import Unsplit
from tacbench.corpus.sides.side import FILE_NAMES, Side
from tacbench.corpus.sources.opening import Opener
from tacbench.corpus.summary_files import nist_name, read_summary, summary_files
from tacbench.errors import InputError, listing
from tacbench.files import natural_order, stem_of, visible_files
from tacbench.model import Key


def folder_side(folder: Path, opener: Opener, role: str) -> Side:
    files = sorted(_named_files(folder, role), key=lambda file: natural_order(file[0].topic))
    if not files:
        raise InputError(f"{folder}: the folder is empty")
    # A topic has one summary, but may have a file for each reference or document.
    by_key: dict[Key, list[Path]] = {}
    for key, path in files:
        by_key.setdefault(key, []).append(path)
    items = [(key, [path]) for key, path in files] if role == "summary" else list(by_key.items())
    side = Side(stem_of(folder), str(folder), numbers=[str(paths[0]) for _, paths in items])
    side.ids, side.plain_id = {FILE_NAMES: [key for key, _ in items]}, FILE_NAMES
    for _, paths in items:
        texts = {str(path): read_summary(path, opener.encoding_of(path)) for path in paths}
        if role == "summary":
            side.summaries += texts.values()
        elif empty := [name for name, text in texts.items() if not text]:
            raise InputError(f"{empty[0]}: is empty")
        elif role == "references":
            side.references.append(tuple(texts.values()))
        else:
            side.documents.append([Unsplit(name, part) for name in texts for part in split_documents(texts[name])])
    return side


def _named_files(folder: Path, role: str) -> list[tuple[Key, Path]]:
    """A file is named by NIST's scheme, or for its id, or lies in a subfolder that is."""
    paths = visible_files(folder)
    if not (nist := summary_files(paths, folder)):
        return [(Key(stem_of(path) if path.parent == folder else path.parent.name), path) for path in paths]
    wanted = [file for file in nist if file.is_human == (role != "summary")] or nist
    folders = {file.path.parent for file in wanted}
    if left_out := [path for path in paths if path.parent in folders and not nist_name(path)]:
        logging.getLogger("tacbench").warning("Left out, as they do not have NIST's names: %s.", listing(left_out))
    return [(file.key, file.path) for file in wanted]
