"""Which peers are scored against which models: the XML configuration, or a list of files."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from tacbench.corpus.xml_files import Element, read_xml
from tacbench.errors import InputError
from tacbench.files import read_text


@dataclass
class Assignment:
    """One of the Perl's evaluations: the `peers` to score and their `models`, each a map from ids to file names.

    A model counts as often as its id is in `model_ids`.
    """

    format: str = ""
    peer_root: str = ""
    model_root: str = ""
    peers: dict[str, str] = field(default_factory=dict)
    models: dict[str, str] = field(default_factory=dict)
    model_ids: list[str] = field(default_factory=list)

    def peer_path(self, peer: str) -> str:
        return self.peer_root + self.peers[peer]

    def model_paths(self) -> list[str]:
        return [self.model_root + self.models[id] for id in self.model_ids]


def read_config(path: Path) -> dict[str, Assignment]:
    """Reads the XML configuration. An id that comes again adds to the first evaluation of that id."""
    evaluations: dict[str, Assignment] = {}
    for element in _children(read_xml(path), "EVAL"):
        evaluation = evaluations.setdefault(_attribute(element, "ID", path), Assignment())
        for root in _children(element, "PEER-ROOT"):
            evaluation.peer_root = f"{_text(root)}/"
        for root in _children(element, "MODEL-ROOT"):
            evaluation.model_root = f"{_text(root)}/"
        for input_format in _children(element, "INPUT-FORMAT"):
            evaluation.format = _attribute(input_format, "TYPE", path)
        evaluation.peers |= _files(element, "PEERS", "P", path)
        models = _files(element, "MODELS", "M", path)
        evaluation.models |= models
        evaluation.model_ids += [id for id, _ in models]
        if not evaluation.models:
            raise InputError(f"{path}, line {element.sourceline}: this EVAL has no models")
    return evaluations


def read_file_list(path: Path, input_format: str, peer: str) -> dict[str, Assignment]:
    """Reads the list that -z names, in which each line is a peer's file and then its models'."""
    evaluations: dict[str, Assignment] = {}
    for number, line in enumerate(read_text(path).split("\n"), 1):
        if line.strip() and not line.startswith("#"):
            summary, *models = line.split()
            if not models:
                raise InputError(f"{path}, line {number}: a peer's file must be followed by its models'")
            evaluations[str(len(evaluations) + 1)] = Assignment(
                input_format, peers={peer: summary}, models={name: name for name in models}, model_ids=models
            )
    return evaluations


def _children(parent: Element, name: str) -> Iterator[Element]:
    return (child for child in parent if str(child.tag).upper() == name)


def _files(evaluation: Element, group: str, name: str, path: Path) -> list[tuple[str, str]]:
    files = (file for files in _children(evaluation, group) for file in _children(files, name))
    return [(_attribute(file, "ID", path), _text(file)) for file in files]


def _attribute(element: Element, name: str, path: Path) -> str:
    if (value := element.get(name)) is None:
        raise InputError(f"{path}, line {element.sourceline}: <{element.tag}> has no {name}")
    return value


def _text(element: Element) -> str:
    return (element.text or "").strip()
