"""ROUGE for many texts at once. The rules, in the order in which they apply:

truncation     the word and byte limits
splitting      where sentences end, under the default profile
words          what a token is, under each profile
ngrams         hits for ROUGE-N, S and SU, from `tallies`
lcs            hits for ROUGE-L and Lsum, on `bits`
weighted_lcs   hits for ROUGE-W
scores         from hits to recall, precision and F: pooling, the best reference, jackknifing, rounding
remarks        what deserves a note

`engine` runs them, over the `batch` of `tokens` that `reading` and `lexicon` make.
"""

from tacbench.rouge.engine import score_texts
from tacbench.rouge.remarks import remarks
from tacbench.rouge.settings import Settings
from tacbench.rouge.words import bags_as_texts, tokenize

__all__ = [
    "Settings",
    "bags_as_texts",
    "remarks",
    "score_texts",
    "tokenize",
]
