"""What is wrong with one summary's form. The gate and the page both read these findings.

kinds          the faults' names, and what they mean
draft          a summary beside its sources, as each check gets it
style, marks   the format that a run's summaries share
structure, markup, chatter, endings, repetition, translation     the checks
survey         all of them, on one summary or on whole runs
requirements   what a project demands of every summary
"""
