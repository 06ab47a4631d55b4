"""A corpus in NIST's layout. A file's name says what it is, at whatever depth it lies."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from tacbench.corpus.documents import checked_docset
from tacbench.corpus.nist_text import read_nist_text
from tacbench.corpus.sgml import element, parse_story, read_documents, split_stories
from tacbench.corpus.summary_files import SummaryFile, nist_name, read_summary, summary_files
from tacbench.corpus.xml_files import read_xml
from tacbench.errors import InputError, Problems
from tacbench.files import open_bytes, visible_files
from tacbench.model import CATEGORIES, DEFAULT_DOCSET, DEFAULT_WORD_LIMIT, Document, Entry, Key

_DOCUMENT_SUFFIXES = re.compile(r"(\.LDC\w+)?(\.(sgml?|xml|txt))?(\.gz)?$", re.IGNORECASE)
_Reader = Callable[[], Document]


class Statement(NamedTuple):
    """What a topic file says about one docset."""

    key: Key
    document_ids: tuple[str, ...] = ()
    title: str = ""
    narrative: str = ""
    category: str = ""


def read_nist_folder(root: Path, problems: Problems) -> Iterator[Entry]:
    paths = visible_files(root)
    models: dict[Key, list[SummaryFile]] = {}
    for file in summary_files(paths, root):
        if file.is_human:
            models.setdefault(file.key, []).append(file)
    statements = _statements(paths) or [Statement(key) for key in models]
    if not statements:
        raise InputError(
            f"{root}: not a corpus; it has no topic file (*topics.xml) and no references named like "
            "D1001-A.M.100.A.B. A table is given by its file's name. TAC data is licensed and comes from NIST: https://tac.nist.gov/data/"
        )
    _refuse_several_tasks(root, models)
    statements = _with_documents_by_folder(statements, paths)
    readers = _locate_documents(statements, paths)
    usual_limit = next((files[0].word_limit for files in models.values()), DEFAULT_WORD_LIMIT)
    for key, ids, title, narrative, category in statements:
        # A folder with no documents at all is a corpus for scoring alone.
        for id in ids:
            if readers and (key, id) not in readers:
                problems.add(f"{root}: document {id} of {key} is missing")
        found = [readers[key, id] for id in ids if (key, id) in readers]
        references = []
        for file in models.get(key, ()):
            with problems.noted():
                references.append(read_summary(file.path))
                if not references[-1]:
                    raise InputError(f"{file.path}: this reference for {key} is empty")
        yield Entry(
            key,
            tuple(references),
            partial(_read_docset, found, f"{root}: {key}") if found else None,
            title,
            narrative,
            category,
            word_limit=models[key][0].word_limit if key in models else usual_limit,
        )


def _statements(paths: Sequence[Path]) -> list[Statement]:
    stated: dict[Key, tuple[Statement, Path]] = {}
    for path in filter(is_topic_file, paths):
        for statement in read_topics(path):
            ids = tuple(map(_bare_id, statement.document_ids))
            first, first_path = stated.setdefault(statement.key, (statement._replace(document_ids=ids), path))
            if first != statement._replace(document_ids=ids):
                folders = f", such as {first_path.parent} or {path.parent}" * (first_path.parent != path.parent)
                raise InputError(
                    f"{first_path} and {path} state {statement.key} in different ways; if they are of two tasks, "
                    f"give a folder that has only one task's topics, documents and summaries{folders}"
                )
    return [statement for statement, _ in stated.values()]


def _refuse_several_tasks(root: Path, models: Mapping[Key, Sequence[SummaryFile]]) -> None:
    """DUC 2007's main and update tasks have topics in common, and only their word limits tell them apart."""
    for key, (first, *others) in models.items():
        for other in others:
            if other.word_limit != first.word_limit:
                raise InputError(
                    f"{root}: {key} has references of {first.word_limit} words in {first.path.parent} and of "
                    f"{other.word_limit} in {other.path.parent}; give a folder that has only one task's files"
                )


def _with_documents_by_folder(statements: Sequence[Statement], paths: Sequence[Path]) -> list[Statement]:
    """Where no topic file lists a docset's documents, they are the files in the folder of its name."""
    by_folder: dict[str, list[str]] = {}
    for path in paths:
        if not nist_name(path):
            by_folder.setdefault(path.parent.name.upper(), []).append(_bare_id(path.name))

    def in_folder(key: Key) -> tuple[str, ...]:
        names = [str(key), f"{key.topic[:-1]}-{key.docset}", *[key.topic] * (key.docset == DEFAULT_DOCSET)]
        return tuple(dict.fromkeys(next((by_folder[name] for name in names if name in by_folder), ())))

    return [each if each.document_ids else each._replace(document_ids=in_folder(each.key)) for each in statements]


def _bare_id(name: str) -> str:
    """A document's id, from its file's name or a topic file. TAC 2011 adds the LDC's catalog number to both."""
    return _DOCUMENT_SUFFIXES.sub("", name, count=1)


def _locate_documents(statements: Sequence[Statement], paths: Sequence[Path]) -> dict[tuple[Key, str], _Reader]:
    """Ids are looked up among the corpus's own files, never joined to a path, so none can lead outside."""
    named: dict[str, list[Path]] = {}
    for path in paths:
        named.setdefault(_bare_id(path.name), []).append(path)
    wanted = {id for statement in statements for id in statement.document_ids}
    others = [path for id in named.keys() - wanted for path in named[id]]
    archived = _search_archives(wanted - named.keys(), sorted(others))
    readers: dict[tuple[Key, str], _Reader] = {}
    for key, ids, *_ in statements:
        for id in ids:
            if id in named:
                own = (path for path in named[id] if path.parent.name.upper() in (str(key), key.topic))
                readers[key, id] = partial(_read_named, id, next(own, named[id][0]))
            elif id in archived:
                readers[key, id] = archived[id]
    return readers


def _search_archives(ids: set[str], paths: Sequence[Path]) -> dict[str, _Reader]:
    """Finds stories in files that hold many. AQUAINT's names have the month, so those files go first."""
    months = {month[0] for id in ids if (month := re.search(r"\d{6}", id))}
    found: dict[str, _Reader] = {}
    for path in sorted(paths, key=lambda path: months.isdisjoint(re.findall(r"\d{6}", path.name))):
        if len(found) == len(ids):
            break
        with open_bytes(path) as stream:
            if b"<doc" not in stream.read(4096).replace(b"\0", b"").lower() or is_topic_file(path):
                continue
        named = ((_bare_id(id), story) for id, story in split_stories(read_nist_text(path)))
        found |= {id: partial(parse_story, id, story, path) for id, story in named if id in ids}
    return found


def _read_named(id: str, path: Path) -> Document:
    documents = read_documents(read_nist_text(path), path)
    document = next((document for document in documents if _bare_id(document.id) == id), documents[0])
    return Document(id, document.paragraphs, document.headline, document.date)


def _read_docset(readers: Sequence[_Reader], place: str) -> tuple[Document, ...]:
    return checked_docset([read() for read in readers], place)


def is_topic_file(path: Path) -> bool:
    return "topic" in path.name.lower() and bool(re.search(r"\.(xml|sgml?)(\.txt|\.gz)?$", path.name.lower()))


def read_topics(path: Path) -> list[Statement]:
    """Reads NIST's topic statements: TAC 2008-2011 XML, and DUC 2005-2007 SGML."""
    statements = list(_tac_topics(path) if ".xml" in path.name.lower() else _duc_topics(path))
    if not statements:
        raise InputError(f"{path}: no <topic> with a docset")
    return statements


def _tac_topics(path: Path) -> Iterator[Statement]:
    for topic in read_xml(path).iter("topic"):
        if not (topic_id := topic.get("id", "").strip()):
            raise InputError(f"{path}, line {topic.sourceline}: a <topic> has no id")
        title, narrative = (" ".join((topic.findtext(tag) or "").split()) for tag in ("title", "narrative"))
        category = topic.get("category", "").strip()
        for docset in topic:
            if name := re.fullmatch("docset([A-Z])", str(docset.tag)):
                ids = tuple(document.get("id", "").strip() for document in docset.iter("doc"))
                yield Statement(Key(topic_id, name[1]), ids, title, narrative, CATEGORIES.get(category, category))


def _duc_topics(path: Path) -> Iterator[Statement]:
    for number, topic in enumerate(re.split("<topic>", read_nist_text(path), flags=re.IGNORECASE)[1:], 1):
        topic_id, title, narrative = (" ".join(element(topic, tag).split()) for tag in ("num", "title", "narr"))
        if not re.fullmatch(r"\w+", topic_id):
            raise InputError(f"{path}: topic {number} has no <num>")
        # DUC 2005 writes its ids in lower case, and neither it nor DUC 2006 lists the documents.
        for name, ids in re.findall(r"<docs(?:-([A-Z]))?>([^<]*)", topic) or [("", "")]:
            yield Statement(Key(topic_id.upper(), name or "A"), tuple(ids.split()), title, narrative)
