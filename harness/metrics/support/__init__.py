"""Whether the sources support each claim: what `grounding` and `faithfulness` share.

alignment    sets a claim beside the passages that cover its words
numbers, names, polarity, wording
             each gives cues, which are reasons to doubt a part of the claim
weighing     turns each cue into the chance of a fault, and those into findings and a score
entailing    asks an entailment model, for `faithfulness`
"""
