"""`grounding`: how well the sources' words support a summary. Its steps, in order:

terms        text as words that compare equal however they are written; `english` has the word lists
sources      a docset's sentences, indexed by term
restating    what a summary only writes otherwise, by `numbers`, `names` and `dates`
alignment    each sentence of a summary beside the source sentences that cover it
mentions     the numbers and names that the sources do not bear out
negation     what the sources say otherwise, with `contrasts`
details      those two, as findings and as features
wording      how many of the words and phrases are new
support      all of these for one sentence, mixed by `weights` into `claims`
"""

from tacbench.metrics.grounding.metric import Grounding


def build() -> Grounding:
    """The metric, which has no options."""
    return Grounding()
