"""Writes the list of common English words, from a public model's vocabulary. Needs the models extra."""

import json
import textwrap
from pathlib import Path

from huggingface_hub import hf_hub_download

from tacbench.claims import english
from tacbench.claims.languages import ENGLISH
from tacbench.claims.terms import is_content, is_number

MODEL, COMMIT = "FacebookAI/roberta-base", "e2da8e2f811d1448a5b465c236feacd80ffbac7b"
CREDIT = f"""The stems of the words in the vocabulary of {MODEL} (Liu et al. 2019, MIT License) that are
commoner in lower case than with a capital, in that vocabulary's order, which is by frequency."""
WORD_START = "Ġ"

if __name__ == "__main__":
    ranks = json.loads(Path(hf_hub_download(MODEL, "vocab.json", revision=COMMIT)).read_text("utf-8"))
    words = {token[1:]: rank for token, rank in ranks.items() if token[0] == WORD_START and token[1:].isascii()}
    lower = [word for word in sorted(words, key=words.get) if word.isalpha() and word.islower() and len(word) > 2]
    common = [word for word in lower if words[word] < words.get(word.capitalize(), len(ranks))]
    terms = [term for term in dict.fromkeys(map(ENGLISH.term_of, common)) if is_content(term) and not is_number(term)]
    Path(english.__file__).with_name("common_words.txt").resolve().write_text(
        f"{CREDIT}\n\n{textwrap.fill(' '.join(terms), 120)}\n", "ascii"
    )
