"""The published systems, and our own."""
