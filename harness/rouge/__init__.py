"""ROUGE for many texts at once. The rules, in the order in which they apply:

truncation     the word and byte limits
splitting      where sentences end, under the default profile
word_rules     what a token is, under each profile
ngrams         hits for ROUGE-N, S and SU, from `tallies`
lcs            hits for ROUGE-L and Lsum, on `bits`
weighted_lcs   hits for ROUGE-W
measures       from hits to recall, precision and F: pooling, the best reference, jackknifing, rounding
oddities       what deserves a note

`engine` runs them, over the `batch` of `tokens` that `encoding` and `lexicon` make.
"""

from tacbench.rouge.engine import score_texts
from tacbench.rouge.settings import Settings
from tacbench.rouge.word_rules import bags_as_texts, tokenize

__all__ = [
    "Settings",
    "bags_as_texts",
    "score_texts",
    "tokenize",
]
