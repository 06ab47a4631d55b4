"""Reading corpora and runs.

1. `opening` turns any file, folder or Python object into a `RawTable`, which is columns of cells. `grids`,
   `json_tables` and `frames` read the formats.
2. `records` reads that table by role. `roles` says which column plays which, and `text_columns` what a column holds.
   `topic_records` adds which topic each row is about.
3. `corpora`, `stored_runs` and `pairs` make corpora and runs of records.
4. `join` matches the rows of one table to the topics of another. Nothing else does.

`nist` reads NIST's folders, whose files are known by their names.
"""
