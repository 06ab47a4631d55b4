"""`grounding`: how well the sources' words support a summary. Its steps, in order:

terms        text as words that compare equal however they are written; `english` has the word lists
sources      a docset's sentences, indexed by term
alignment    each sentence of a summary beside the source sentences that cover it
numbers, dates, names, negation    what the sources do not bear out
features     what else tells a supported sentence from another, with `weights` to mix it
support      all of these for one summary, as `claims`
"""

from tacbench.metrics.grounding.metric import Grounding
from tacbench.metrics.metric import Metric


def build() -> Metric:
    """The metric, which has no options."""
    return Grounding()
