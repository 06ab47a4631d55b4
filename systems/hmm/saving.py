"""A trained summarizer as a model file. It holds words and counts from its training documents."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from scipy.sparse import csr_array

from tacbench.systems.hmm.bigrams import LanguageModels
from tacbench.systems.hmm.content_model import ContentModel
from tacbench.systems.hmm.domains import Domains
from tacbench.systems.hmm.extraction import HmmSummarizer
from tacbench.systems.storage import Arrays, open_model, save_model

FORMAT_VERSION = 1


def write_summarizer(summarizer: HmmSummarizer, marks: Iterable[str], path: Path) -> None:
    domains = summarizer.domains
    parts = {"domains": (domains.vocabulary, domains.models)}
    parts |= {str(index): (model.vocabulary, model.topics) for index, model in enumerate(summarizer.models)}
    header: dict[str, Any] = {
        "training_topics": summarizer.training_topics,
        "marks": sorted(marks),
        "categories": domains.categories,
        "rankings": summarizer.rankings,
    }
    arrays: dict[str, Any] = {f"{i}.transitions": model.transitions for i, model in enumerate(summarizer.models)}
    for name, (vocabulary, models) in parts.items():
        header[name] = {"words": list(vocabulary), "clusters": models.counts.shape[1], "delta": models.delta}
        arrays |= {f"{name}.{field}": getattr(models.counts, field) for field in ("data", "indices", "indptr")}
        arrays[f"{name}.keys"] = models.keys
    save_model(path, "hmm", FORMAT_VERSION, header, arrays)


def read_summarizer(path: Path) -> HmmSummarizer:
    with open_model(path, "hmm", FORMAT_VERSION) as (header, arrays):
        return HmmSummarizer(
            Domains(*_language_models("domains", header, arrays), header["categories"]),
            [
                ContentModel(*_language_models(str(index), header, arrays), arrays[f"{index}.transitions"])
                for index in range(header["domains"]["clusters"])
            ],
            header["rankings"],
            header["training_topics"],
            frozenset(header["marks"]),
        )


def _language_models(name: str, header: Mapping[str, Any], arrays: Arrays) -> tuple[dict[str, int], LanguageModels]:
    keys, words = arrays[f"{name}.keys"], header[name]["words"]
    fields = arrays[f"{name}.data"], arrays[f"{name}.indices"], arrays[f"{name}.indptr"]
    counts = csr_array(fields, (len(keys), header[name]["clusters"]))
    counts.check_format()
    vocabulary = {word: number for number, word in enumerate(words)}
    return vocabulary, LanguageModels(keys, counts, len(words), header[name]["delta"])
