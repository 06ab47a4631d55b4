"""Scores as one tidy frame, and the leaderboard and comparison as views of it."""
