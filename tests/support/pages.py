"""Results that put the page to work. Every text is invented."""

import json
import re
from urllib.parse import urlencode

import numpy as np

import tacbench
from support.building import counting
from tacbench.claims.findings import Finding, Kind
from tacbench.corpus.documents import plain_document
from tacbench.judgements.rating import Rating
from tacbench.metrics.metric import Evidence, Metric, Needs, Scores
from tacbench.model import Corpus, Entry, Key, Run, Usage

LONG_A, LONG_B = (f"a-model-with-a-very-long-name-that-differs-only-at-its-very-end-seed-{end}" for end in "12")
ARABIC, THAI = "نموذج-التلخيص", "ระบบสรุปความภาษาไทยที่มีชื่อยาวมากโดยไม่มีช่องว่าง"
ARABIC_TEXT = "NASA أطلقت صاروخا جديدا إلى القمر صباح اليوم."
WORST_TOPICS = ["t599", "t005"]
PHONE = {"width": 360, "height": 700}
VIEWS = ["ranking", "run", "topics", "summaries"]


def at(view, **fields):
    return urlencode({"view": view, **fields})


def listed(page):
    return page.texts("#topic-list tbody .label a > bdi:first-child")


def own_results():
    """600 topics in 40 categories. A summary's ROUGE-1 recall is its length over 32, which often ends in a half."""
    keys = [Key(f"t{number:03}") for number in range(600)]
    entries = {key: Entry(key, (counting(32),), category=f"kind {place % 40:02}") for place, key in enumerate(keys)}
    random = np.random.default_rng(0)
    texts = {name: {key: counting(random.integers(5, 30)) for key in keys} for name in (LONG_A, LONG_B, ARABIC, THAI)}
    texts[LONG_A] |= {Key(topic): counting(1 + place) for place, topic in enumerate(WORST_TOPICS)}
    arabic = Key("arabic")
    entries[arabic] = Entry(arabic, (ARABIC_TEXT,), title=ARABIC_TEXT, category="kind 00")
    runs = [Run(name, of_run | {arabic: ARABIC_TEXT}) for name, of_run in texts.items()]
    errors = {LONG_B: 1, ARABIC: 3, "only rated": 2}
    ratings = [
        Rating(key, run, "errors", usual + place % 3)
        for run, usual in errors.items()
        for place, key in enumerate(keys[:80])
    ]
    return tacbench.evaluate(
        Corpus("own", entries),
        runs,
        metrics="rouge-1,rouge-2,rouge-su4",
        measure="recall",
        ratings=ratings,
        lower_is_better="errors",
    )


SOURCE = "The Orvale mill employed 240 people until it burned on Tuesday."
ARTICLE = f"{SOURCE} Police suspect arson. The owners plan to rebuild it next spring."
INVENTED = "The Orvale mill 🏭 employed 900 people until it burned on Tuesday. Police suspect arson."
CHATTY = "Sure! Here is a summary of the article:\nPolice suspect arson."


class Verdict(Metric):
    """Gives a reason for the whole summary, as a judge does."""

    name, needs, description = "verdict", Needs.DOCUMENTS, "A stand-in for a judge"

    def score(self, batch):
        evidence = {
            item: [Evidence(0, len(summary), 4, reason=f"It omits the <b>rebuilding</b>, in {len(summary)} letters.")]
            for item, summary in enumerate(batch.summaries)
        }
        return Scores(np.full((len(batch), 1), 4.0), evidence)


def unreferenced_results():
    """Two language models on a corpus that has only documents."""
    key, documents = Key("t0"), (plain_document("d0", ARTICLE),)
    entry = Entry(key, read_documents=lambda: documents, title="Blaze downtown", narrative="Describe the casualties.")
    runs = [
        Run("inventive", {key: INVENTED}, usage=Usage(4, 1200, 340, 6.0, 0.0125)),
        Run("chatty", {key: CHATTY}),
    ]
    return tacbench.evaluate(Corpus("mill", {key: entry}), runs, metrics=["grounding", Verdict()])


REFUND, PARCEL, SECRET = "I will refund 40 euros today.", "The parcel came damaged.", "My door code is zebra."
CALL = "\n".join(
    [
        f"Ann: 📦 {PARCEL} {SECRET}",
        *(f"Bo: Please hold while I look at screen {n}." for n in range(60)),
        f"Bo: Sorry. {REFUND}",
    ]
)
MARKDOWN = f"## Call\n\n- {PARCEL}\n  - Bo will refund 40 euros."
WRONG_MARKDOWN = MARKDOWN.replace("40", "90")
AS_JSON = json.dumps({"problem": PARCEL}, indent=2)


class Support(Metric):
    """Stands in for grounding, with fixed findings: a refund of 90 euros is wrong, and the name Bo is only a doubt."""

    name, needs, scale = "grounding", Needs.DOCUMENTS, "The share of claims that hold"

    def score(self, batch):
        evidence = {item: list(self.claims(summary)) for item, summary in enumerate(batch.summaries)}
        return Scores(np.array([[np.mean([claim.score for claim in each])] for each in evidence.values()]), evidence)

    def claims(self, summary):
        if (start := summary.find(PARCEL)) >= 0:
            yield Evidence(start, start + len(PARCEL), 1, f"Ann: {PARCEL}")
        if claim := re.search(r"(Bo) will refund (\d+) euros.", summary):
            findings = [Finding(Kind.NAME, *claim.span(1), 0.2, f"Ann: {SECRET}")]
            findings += [Finding(Kind.NUMBER, *claim.span(2), 0.9, f"Bo: {REFUND}")] * (claim[2] != "40")
            yield Evidence(*claim.span(), float(claim[2] == "40"), f"Bo: {REFUND}", findings)


class Said(Metric):
    """Stands in for completeness: the refund is half of what matters, and a greeting costs a little."""

    name, needs = "completeness", Needs.DOCUMENTS

    def score(self, batch):
        left_out = [Evidence(0, 0, 0, f"Bo: {REFUND}", [Finding(Kind.OMISSION, 0, 0, 1, f"Bo: {REFUND}")])]
        evidence = {item: left_out for item, summary in enumerate(batch.summaries) if "refund" not in summary}
        values = [[0.4 + 0.4 * ("refund" in summary) - 0.1 * ("Sure" in summary)] for summary in batch.summaries]
        return Scores(np.array(values), evidence)


def call_results():
    """Ten calls with one transcript. `sloppy` has a wrong number in three of them, and talks to the user in one."""
    keys, documents = [Key(f"c{number}") for number in range(10)], (plain_document("d", CALL),)
    sloppy = [WRONG_MARKDOWN] * 3 + [f"Sure! Here is a summary of the call:\n\n{MARKDOWN}"] + [MARKDOWN] * 6
    runs = [
        Run("careful", dict.fromkeys(keys, MARKDOWN), usage=Usage(10, 9000, 200, 30.0, 0.9)),
        Run("sloppy", dict(zip(keys, sloppy, strict=True)), usage=Usage(10, 9000, 200, 10.0, 0.1)),
        Run("terse", dict.fromkeys(keys, AS_JSON)),
    ]
    corpus = Corpus("calls", {key: Entry(key, read_documents=lambda: documents) for key in keys})
    return tacbench.evaluate(corpus, runs, metrics=[Said(), Support()])
