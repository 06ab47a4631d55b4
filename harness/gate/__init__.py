"""The CI gate: the comparison of a run with the accepted one, and the decision.

pairing      a summary's claims beside the accepted ones: kept, edited, new or lost
versions     a summary with its findings; `facts` and `changes` give the faults that one gained on another
comparing    those changes and the metrics' scores, for two whole runs
judging      which faults fail, alone or by their rate; `means` is the same for scores, and `significance` the tests
baseline     the accepted run as a file; `compatibility` ties it to the corpus, and `history` follows its means
thresholds, verdict     the settings, and the result
checking     all of it, for a run and a file
"""
