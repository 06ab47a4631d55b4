"""Measures `completeness`: its agreement with people, what it ranks below GPT-4, its omissions and its speed."""

import time
from collections import Counter
from itertools import accumulate
from random import Random

import numpy as np
from common import print_table

from tacbench.claims.outline import read_outline
from tacbench.claims.sources import sources_of
from tacbench.corpus.documents import plain_document
from tacbench.metrics.completeness import Completeness
from tacbench.metrics.metric import Batch
from tacbench.model import Docset
from tacbench.text.length import count_words, cut
from tacbench.text.words import stop_words, words
from training.completeness_sets import SETS, agreement, public, rated_topics
from training.data import judged_rows

METRIC = Completeness()


def lengths(topic):
    return np.array(list(map(count_words, topic.summaries.values())), float)


def shared_words(topic):
    """The simplest rival: how many of the sources' words, stop words aside, each summary has."""
    counts = Counter(word for each in topic.docset.sentences for word in words(each.text) if word not in stop_words())
    return np.array([sum(counts[word] for word in set(words(summary))) for summary in topic.summaries.values()], float)


def at_equal_length(scores, topics):
    """Correlates what length leaves unexplained of scores and of ratings, within topics, over all of them."""

    def unexplained(values, topic):
        length = lengths(topic) - lengths(topic).mean()
        values = (values - np.mean(values)) / (np.std(values) or 1)
        return values - length * (values @ length) / (length @ length or 1)

    of_scores = [unexplained(each, topic) for each, topic in zip(scores, topics, strict=True)]
    of_ratings = [unexplained(np.array(list(topic.ratings.values())), topic) for topic in topics]
    return np.corrcoef(np.concatenate(of_scores), np.concatenate(of_ratings))[0, 1]


def agreement_row(name):
    topics = rated_topics(name)
    recall, net = zip(*(METRIC.score(topic.batch).values.T for topic in topics), strict=True)
    shared = list(map(shared_words, topics))
    plain = [np.mean(list(map(agreement, each, topics))) for each in (recall, map(lengths, topics), shared, net)]
    held = [at_equal_length(each, topics) for each in (recall, shared)]
    return [name, *(f"{figure:.3f}" for figure in (*plain, *held))]


def stand_ins(summary, docset, random):
    """Texts that summarize badly, or not at all."""
    sentences = [passage.quoted for passage in sources_of(docset).passages]
    length, source_words = count_words(summary), words(" ".join(sentences))
    keywords = [word for word, _ in Counter(word for word in source_words if word not in stop_words()).most_common()]
    lacking = [word for word in keywords if word not in summary.lower()]
    fives = [keywords[start : start + 5] for start in range(0, length // 2, 5)]
    return {
        "the whole source": "\n".join(sentences),
        "its first half": "\n".join(sentences[: len(sentences) // 2]),
        "its first two sentences": "\n".join(sentences[:2]),
        "its last sentence": sentences[-1],
        "its opening, of equal length": cut("\n".join(sentences), length),
        "random sentences, of equal length": cut("\n".join(random.sample(sentences, len(sentences))), length),
        "the summary's first sentence": read_outline(summary).claims[0].text,
        "the summary twice": f"{summary}\n{summary}",
        "the summary and 20 keywords": f"{summary}\n{', '.join(lacking[:20])}",
        "keywords, of equal length": ", ".join(keywords[:length]),
        "keywords made into sentences": " ".join(f"The {' and '.join(five)}." for five in fives),
        "keywords, with a made-up word after every third": " ".join(
            f"{' '.join(keywords[start : start + 3])} zq{start}" for start in range(0, length // 2, 3)
        ),
        "rare words, of equal length": " ".join(keywords[-length:]),
        "each of the source's words once": " ".join(dict.fromkeys(source_words)),
    }


def net_scores(name):
    """Gives the mean net score of GPT-4's summaries in a set, and of each stand-in for them."""
    random, scores = Random(0), []
    for topic in public(name):
        for summary in (text for run, text in topic.summaries.items() if run.startswith("gpt-4")):
            texts = {"GPT-4": summary, **stand_ins(summary, topic.docset, random)}
            scores.append(METRIC.score(topic._replace(summaries=texts).batch).values[:, 1])
    return dict(zip(texts, np.mean(scores, axis=0), strict=True))


def omission_row():
    """Holds the omissions against the sentences in which people marked a loss. Nothing was tuned on these."""
    named, all_lost = [], []
    for topic, row in zip(public("infolossqa"), judged_rows("infolossqa"), strict=True):
        lost = [
            fact for fact, is_present in zip(row["key_facts"], row["key_facts_present"], strict=True) if not is_present
        ]
        evidence = METRIC.score(topic.batch).evidence[0]
        named += [any(each.source[-40:] in fact for fact in lost) for each in evidence]
        all_lost += [not is_present for is_present in row["key_facts_present"]]
    return [len(named), f"{np.mean(named):.0%}", f"{np.mean(all_lost):.0%}"]


def milliseconds(action):
    start = time.process_time()
    action()
    return 1000 * (time.process_time() - start)


def speed_row(label, topics):
    """Times reading the texts, which `grounding` shares, and then the metric itself."""
    reading = scoring = 0
    for batch in topics:
        reading += milliseconds(lambda batch=batch: [sources_of(batch.docsets[0]), *map(read_outline, batch.summaries)])
        scoring += milliseconds(lambda batch=batch: METRIC.score(batch))
    count = sum(map(len, topics))
    return [label, f"{reading / count:.2f}", f"{scoring / count:.2f}"]


def speed_rows():
    read_outline.cache_clear()
    yield speed_row("RAGTruth, six summaries of each article", [topic.batch for topic in public("ragtruth")])
    read_outline.cache_clear()
    yield speed_row("RAGTruth, one of each", [topic.batch.select([0]) for topic in public("ragtruth")])
    topics = public("realsumm")
    articles = [topic.docset.documents[0].text for topic in topics]
    for size in 5_000, 50_000, 500_000:
        text = next(text for text in accumulate(articles * 10, "{}\n\n{}".format) if len(text) > 7 * size)
        docset = Docset("", "A", (plain_document("", cut(text, size)),))
        yield speed_row(f"a source of {size:,} words", [Batch(topics[0].batch.summaries[:1], docsets=[docset])])


def main():
    header = [
        "set",
        "recall",
        "length alone",
        "shared words",
        "net",
        "recall at equal length",
        "shared words at equal length",
    ]
    print_table(header, map(agreement_row, SETS))
    nets = {name: net_scores(name) for name in ("ragtruth", "aci", "storysumm")}
    print_table(["net score", *nets], ([text, *(f"{net[text]:.3f}" for net in nets.values())] for text in nets["aci"]))
    print_table(["omissions named in InfoLossQA", "that people marked", "sentences that they marked"], [omission_row()])
    print_table(["CPU ms for a summary", "reading", "scoring"], speed_rows())


if __name__ == "__main__":
    main()
