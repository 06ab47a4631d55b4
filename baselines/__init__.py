"""The systems that give a score its meaning."""
