"""Showing results. A layout (leaderboard, comparison, gate...) makes a `table.Report`, and any renderer writes it."""
