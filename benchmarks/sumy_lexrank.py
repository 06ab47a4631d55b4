"""sumy's LexRank, with a tokenizer that needs no download. As a program, it summarizes a JSONL corpus."""

import json
import re
import sys
from pathlib import Path
from types import SimpleNamespace

from sentencex import segment
from sumy.models.dom import ObjectDocumentModel, Paragraph, Sentence
from sumy.nlp.stemmers import Stemmer
from sumy.summarizers.lex_rank import LexRankSummarizer
from sumy.utils import get_stop_words

TOKENIZER = SimpleNamespace(to_words=re.compile(r"[^\W\d_]+").findall)
SUMMARIZER = LexRankSummarizer(Stemmer("english"))
SUMMARIZER.stop_words = get_stop_words("english")


def summarize(sentences):
    """The best sentences first, for the harness to cut."""
    ranked = []

    def keep_ranking(rated):
        ranked.extend(str(each.sentence) for each in rated)
        return rated[:1]

    SUMMARIZER(ObjectDocumentModel([Paragraph([Sentence(text, TOKENIZER) for text in sentences])]), keep_ranking)
    return list(dict.fromkeys(ranked))


if __name__ == "__main__":
    for line in Path(sys.argv[1]).read_text().splitlines():
        paragraphs = [part for each in json.loads(line)["documents"] for part in each["text"].split("\n\n")]
        print(summarize([text.strip() for part in paragraphs for text in segment("en", part)])[:4])
