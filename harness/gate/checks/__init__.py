"""The checks on one summary. Whether their faults fail a run is decided elsewhere.

fault       the checks' names, and what they find
background  a summary's sources, and the accepted run's words
reading     a summary's sentences, with how much of each its sources have
talk, markup, endings, repetition, language, junk     faults of form
facts, doubts     faults of fact, and how sure each is
finding     all of those, for one summary
length, edits, comparing     faults that show, or are new, only beside the accepted summary
"""
