"""Scores of runs on a corpus, and the leaderboard, comparison and correlation as views of them."""
