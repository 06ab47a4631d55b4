"""Sentences, words and vectors."""
