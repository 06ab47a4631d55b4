"""A small network that reads a sentence as an editor would: what can go, what dangles, and what is said twice."""
