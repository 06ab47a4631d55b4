"""The CI gate: fail only if a run is worse than the accepted one.

checks/        the faults of one summary
changes        what each changed summary gained and lost
fault_rules, score_rules, significance, judging     the tests over many, and the `verdict`
baseline, grounds, thresholds, scoring                what they are given
checking       all of it, for a run and a file
"""
