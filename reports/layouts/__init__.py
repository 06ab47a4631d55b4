"""Layouts: each arranges results as a `table.Report`, which any renderer can write."""
