"""Results that put the page to work. Every text is invented."""

import numpy as np

import tacbench
from support.building import counting
from tacbench.corpus.documents import plain_document
from tacbench.judgements.rating import Rating
from tacbench.metrics.metric import Evidence, Metric, Needs, Scores
from tacbench.model import Corpus, Entry, Key, Run, Usage

LONG_A, LONG_B = (f"a-model-with-a-very-long-name-that-differs-only-at-its-very-end-seed-{end}" for end in "12")
ARABIC, THAI = "نموذج-التلخيص", "ระบบสรุปความภาษาไทยที่มีชื่อยาวมากโดยไม่มีช่องว่าง"
ARABIC_TEXT = "NASA أطلقت صاروخا جديدا إلى القمر صباح اليوم."
WORST_TOPICS = ["t599", "t005"]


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
