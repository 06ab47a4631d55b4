"""What a text says, whatever its format. Nothing here knows a score."""
