"""Reading corpora and runs.

1. `opening` turns any file, folder or Python object into a `RawTable`, which is columns of cells.
2. `Records` reads that table by role. `roles` says which column plays which, and `cells` what a column holds.
3. `corpora`, `stored_runs` and `pairs` make corpora and runs of records.
4. `join` matches the rows of one table to the topics of another. Nothing else does.

`nist` reads NIST's folders, whose files are known by their names.
"""
