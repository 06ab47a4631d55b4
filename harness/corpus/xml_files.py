"""Parsing XML that is not trusted."""

from pathlib import Path

from lxml import etree

from tacbench.corpus.nist_text import read_nist_text
from tacbench.errors import InputError

Element = etree._Element


def read_xml(path: Path) -> Element:
    """The root element. No entity is expanded and nothing outside the file is read."""
    # An editor that re-saves a file leaves its declared encoding wrong, so the declaration is overridden.
    parser = etree.XMLParser(encoding="utf-8", resolve_entities=False, no_network=True, remove_comments=True)
    try:
        root = etree.fromstring(read_nist_text(path).encode(), parser)
    except etree.XMLSyntaxError as error:
        raise InputError(f"{path}: broken XML: {error.msg}") from None
    for entity in root.iter(etree.Entity):
        raise InputError(f"{path}, line {entity.sourceline}: the entity {entity.text} is not allowed")
    return root
