"""Writes the lists of common English words and of names, from a public model's vocabulary. Needs the models extra."""

import json
import textwrap
from pathlib import Path

from huggingface_hub import hf_hub_download

from tacbench.claims import english
from tacbench.claims.languages import ENGLISH
from tacbench.claims.terms import is_content, is_number

MODEL, COMMIT = "FacebookAI/roberta-base", "e2da8e2f811d1448a5b465c236feacd80ffbac7b"
CREDIT = f"""From the vocabulary of {MODEL} (Liu et al. 2019, MIT License), in its order, which is by frequency.
First come the stems of the words that are commoner in lower case than with a capital, and then the other words."""
WORD_START = "Ġ"

if __name__ == "__main__":
    tokens = json.loads(Path(hf_hub_download(MODEL, "vocab.json", revision=COMMIT)).read_text("utf-8"))
    ranks = {token[1:]: rank for token, rank in tokens.items() if token[0] == WORD_START and token[1:].isascii()}
    words = [word for word in sorted(ranks, key=ranks.get) if word.isalpha() and len(word) > 2]
    common = [word for word in words if word.islower() and ranks[word] < ranks.get(word.capitalize(), len(tokens))]
    terms = dict.fromkeys(term for term in map(ENGLISH.term_of, common) if is_content(term) and not is_number(term))
    names = [word for word in words if word.istitle() and ENGLISH.term_of(word.lower()) not in terms]
    lists = [textwrap.fill(" ".join(each), 120) for each in (terms, names)]
    Path(english.__file__).with_name("vocabulary.txt").write_text("\n\n".join([CREDIT, *lists]) + "\n", "ascii")
