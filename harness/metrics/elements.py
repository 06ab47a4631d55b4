"""Basic Elements (Hovy et al. 2006): ROUGE-1 over pairs of a head and its modifier."""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import chain
from pathlib import Path
from typing import Any, Literal

from tacbench.corpus.summary_files import summary_files
from tacbench.errors import InputError
from tacbench.files import visible_files
from tacbench.judgements.mean_ratings import join_ratings
from tacbench.judgements.rating import Rating, run_id
from tacbench.metrics.metric import RECALL_PRECISION_F1, Batch, Metric, Needs, Scores, Subject
from tacbench.metrics.recorded import Recorded
from tacbench.model import Corpus, Key, Run
from tacbench.numeric import Floats
from tacbench.rouge import Settings, bags_as_texts, score_texts
from tacbench.rouge155.basic_elements import read_elements, stem_phrase

_MODEL = "en_core_web_sm"
_CONTENT = {"ADJ", "ADV", "NOUN", "NUM", "PROPN", "VERB"}
_NOTHING = "nothing"  # stands for a reference without elements, which matches no summary


def build(
    *, profile: str = "default", stem: bool | None = None, combine: Literal["pooled", "best"] | None = None
) -> "ParsedElements":
    return ParsedElements(Settings(["rouge-1"], profile, stem, combine=combine))


@dataclass
class ParsedElements(Metric):
    """On the pairs that spaCy finds, which are not those of NIST's parser."""

    settings: Settings

    name = "be-spacy"
    title = "BE-spaCy"
    description = "Overlap with the references, in pairs of a word and the word that it modifies."
    scale = "0 is nothing shared, and 100 a copy."
    needs = Needs.REFERENCES
    measures = RECALL_PRECISION_F1
    rewards_length = True
    is_percentage = True

    def __post_init__(self) -> None:
        self.signature = f"{self.settings.signature}|parser:{parser().meta['name']}-{parser().meta['version']}"

    def jackknifed(self) -> "ParsedElements":
        return ParsedElements(replace(self.settings, jackknife=True))

    def score(self, batch: Batch) -> Scores:
        texts = list(dict.fromkeys(chain(batch.summaries, *batch.references)))
        parses = parser().pipe((" ".join(text.split()) for text in texts), batch_size=64)
        stems = bool(self.settings.stem)
        bags = {text: list(_pairs(parse, stems)) for text, parse in zip(texts, parses, strict=True)}
        return Scores(_score_bags(bags, batch.summaries, batch.references, self.settings))


class NistElements(Recorded):
    title = "BE"
    description = "Overlap with the references, in NIST's own pairs of a word and the word that it modifies."
    scale = "0 is nothing shared, and 100 a copy."
    measures = RECALL_PRECISION_F1
    is_percentage = True


def nist_elements(folder: Path, corpus: Corpus, runs: Sequence[Run], options: Mapping[str, Any]) -> NistElements:
    """The metric `be`, from a folder of NIST's BE files of models and peers, under an evaluation's `options`."""
    chosen = {name: options[name] for name in ("profile", "stem", "combine", "jackknife") if name in options}
    settings = Settings(["rouge-1"], **chosen)
    files = summary_files(visible_files(folder), folder, measure="be")
    peers, models = [file for file in files if not file.is_human], dict[Key, list[str]]()
    for file in files:
        if file.is_human:
            models.setdefault(file.key, []).append(str(file.path))
    if not peers or any(peer.key not in models for peer in peers):
        raise InputError(f"{folder}: needs the Basic Elements of peers and of their models, under NIST's names")
    bags = {str(file.path): read_elements(str(file.path), "SIMPLE", "HM", bool(settings.stem)) for file in files}
    scores = _score_bags(bags, [str(peer.path) for peer in peers], [models[peer.key] for peer in peers], settings)
    # The files join topics and runs as ratings do. Each one's value is its row of the scores.
    rows = [Rating(peer.key, run_id(peer.author), "be", row, place=str(folder)) for row, peer in enumerate(peers)]
    joined = join_ratings(rows, corpus, runs)
    metric = NistElements("be", {Subject(each.run, each.key): scores[int(each.value)].tolist() for each in joined})
    metric.signature = settings.signature
    return metric


@cache
def parser() -> Any:
    try:
        import spacy

        return spacy.load(_MODEL, exclude=["ner", "lemmatizer"])
    except (ImportError, OSError):
        raise InputError(
            "be-spacy needs spaCy and its English model: pip install '.[spacy]' in tacbench's folder, "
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
    groups = [[texts[name] or _NOTHING for name in group] for group in references]
    return score_texts([texts[name] for name in summaries], groups, replace(settings, stem=False)).values[:, 0]
