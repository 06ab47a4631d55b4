"""Basic Elements (Hovy et al. 2006): ROUGE-1 over pairs of a head and its modifier."""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from itertools import chain
from pathlib import Path
from typing import Any

from tacbench.corpus.summary_files import summary_files
from tacbench.errors import InputError
from tacbench.files import visible_files
from tacbench.model import Key
from tacbench.numeric import Floats
from tacbench.rouge import Settings, bags_as_texts, score_texts
from tacbench.rouge155.elements import read_elements, stem_phrase

NIST_ELEMENTS, SPACY_ELEMENTS = "be", "be-spacy"

_MODEL = "en_core_web_sm"
_CONTENT = {"ADJ", "ADV", "NOUN", "NUM", "PROPN", "VERB"}
_NOTHING = "nothing"  # stands for a reference without elements, which matches no summary


def score_element_files(folder: Path, settings: Settings) -> tuple[list[tuple[Key, str]], Floats]:
    """Each peer's docset and run id, and its scores (peers, 3), from NIST's BE files of models and peers."""
    files = summary_files(visible_files(folder), folder, measure="be")
    peers, models = [file for file in files if not file.is_human], dict[Key, list[str]]()
    for file in files:
        if file.is_human:
            models.setdefault(file.key, []).append(str(file.path))
    if not peers or any(peer.key not in models for peer in peers):
        raise InputError(f"{folder}: needs the Basic Elements of peers and of their models, under NIST's names")
    bags = {str(file.path): read_elements(str(file.path), "SIMPLE", "HM", bool(settings.stem)) for file in files}
    scores = _score_bags(bags, [str(peer.path) for peer in peers], [models[peer.key] for peer in peers], settings)
    return [(peer.key, peer.author) for peer in peers], scores


def score_parsed(summaries: Sequence[str], references: Sequence[Sequence[str]], settings: Settings) -> Floats:
    """Scores (summaries, 3) on the pairs that spaCy finds, which are not those of NIST's parser."""
    texts = list(dict.fromkeys(chain(summaries, *references)))
    parses = parser().pipe((" ".join(text.split()) for text in texts), batch_size=64)
    bags = {text: list(_pairs(parse, bool(settings.stem))) for text, parse in zip(texts, parses, strict=True)}
    return _score_bags(bags, summaries, references, settings)


@cache
def parser() -> Any:
    try:
        import spacy

        return spacy.load(_MODEL, exclude=["ner", "lemmatizer"])
    except (ImportError, OSError):
        raise InputError(
            f"{SPACY_ELEMENTS} needs spaCy and its English model: pip install '.[spacy]' in tacbench's folder, "
            f"then python -m spacy download {_MODEL} (on conda-forge, it is spacy-model-{_MODEL})"
        ) from None


def _pairs(parse: Any, stems: bool) -> Iterator[tuple[str, ...]]:
    """Content words and their heads. A preposition is a relation, so its object modifies the word above it."""
    for word in parse:
        head = word.head
        while head.dep_ in {"prep", "agent", "dative"} and head.pos_ == "ADP":
            head = head.head
        if word.pos_ in _CONTENT and head.pos_ in _CONTENT and head != word:
            # The Perl's stemmer works on bytes.
            spellings = (each.lower_.encode().decode("latin-1") for each in (head, word))
            yield tuple(map(stem_phrase, spellings) if stems else spellings)


def _score_bags(
    bags: Mapping[str, Iterable[Hashable]],
    summaries: Sequence[str],
    references: Sequence[Sequence[str]],
    settings: Settings,
) -> Floats:
    texts = dict(zip(bags, bags_as_texts(bags.values()), strict=True))
    plain = replace(
        settings, metrics=["rouge-1"], stem=False, remove_stop_words=False, word_limit=None, byte_limit=None
    )
    groups = [[texts[name] or _NOTHING for name in group] for group in references]
    return score_texts([texts[name] for name in summaries], groups, plain)[:, 0]
