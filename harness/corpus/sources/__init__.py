"""Turning a file, a pipe or a Python object into a table of records, whatever its format."""
