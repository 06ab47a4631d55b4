"""The web page, and tables for notebooks."""
