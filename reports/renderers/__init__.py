"""Renderers: each writes any `table.Report` in one format."""
