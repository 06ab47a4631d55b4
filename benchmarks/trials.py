"""Many checks on one corpus, by the gate's own code, with each pair of summaries inspected once."""

from functools import cache

import numpy as np

from tacbench.gate import grounds
from tacbench.gate.changes import Inspector, habits_of
from tacbench.gate.checks import background
from tacbench.gate.judging import judge
from tacbench.gate.score_rules import Paired
from tacbench.gate.thresholds import Thresholds
from tacbench.metrics import grounding

# Both are pure, and trials meet the same texts again and again.
background.Sources = cache(background.Sources)
grounds.check_facts = cache(grounds.check_facts)


class Trials:
    """Checks against one accepted run."""

    def __init__(self, corpus, accepted):
        self.corpus, self.accepted = corpus, accepted
        self.inspector = Inspector(corpus, accepted)
        self.backgrounds = dict(self.inspector.backgrounds(accepted))
        self.change = cache(lambda key, summary: self.inspector.change(key, summary, self.backgrounds[key]))
        self.unchanged = [self.change(key, summary) for key, summary in accepted.items()]
        self.habits = habits_of([change.had for change in self.unchanged])

    def check(self, summaries, scores=None):
        """The verdict on the accepted run with these summaries in place of its own, by `grounding` and any `scores`."""
        changes = {key: self.change(key, text) for key, text in summaries.items() if text != self.accepted[key]}
        old, new = np.array([changes.get(each.key, each).grounding for each in self.unchanged]).T
        scores = {**(scores or {}), "grounding": Paired(grounding.build(), "score", old, new)}
        return judge(self.corpus, len(self.accepted), list(changes.values()), self.habits, scores, Thresholds())
