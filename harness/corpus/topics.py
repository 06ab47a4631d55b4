"""NIST's topic statements: TAC 2008-2011 XML, and DUC 2005-2007 SGML."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from tacbench.corpus.nist_text import read_nist_text
from tacbench.corpus.sgml import element
from tacbench.corpus.xml_files import read_xml
from tacbench.errors import InputError
from tacbench.model import CATEGORIES, Key


class Statement(NamedTuple):
    """What a topic file says about one docset."""

    key: Key
    document_ids: tuple[str, ...] = ()
    title: str = ""
    narrative: str = ""
    category: str = ""


def is_topic_file(path: Path) -> bool:
    return "topic" in path.name.lower() and bool(re.search(r"\.(xml|sgml?)(\.txt|\.gz)?$", path.name.lower()))


def read_topics(path: Path) -> list[Statement]:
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
