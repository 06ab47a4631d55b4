"""The functions and classes that `import tacbench` offers, where they join results to pandas and to reports."""
