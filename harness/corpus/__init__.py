"""Readers for corpora, runs and ratings."""
