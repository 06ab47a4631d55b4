"""Metrics. `metric.py` is the seam, `catalog.py` lists the built-in ones, and each has a file or folder here."""
