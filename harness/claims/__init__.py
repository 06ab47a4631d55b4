"""What a text says, whatever its format. Nothing here knows a score.

blocks      the prose of a Markdown or JSON text, with its places and the headings over it
outline     a summary's claims, headings and talk, from those blocks
sources     a docset's passages, with their speakers, indexed by term
terms       words in a form that compares equal however they are written
quantities  a number with its scale, sign and unit
values      what a number, time or date is worth; `dates` has those that sources only imply
languages   which language a text is in, and what is known of it; `english` has the rest for English
opposites   words that exclude one another
swaps       what an edit of a claim changes in its meaning
findings    what can be wrong with a summary
"""
