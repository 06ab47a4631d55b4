"""Scores that are not ROUGE: human ratings, pyramids and Basic Elements."""
