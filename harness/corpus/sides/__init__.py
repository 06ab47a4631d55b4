"""The inputs of `score`, each read alone as a side, and matching the items of one side to another's."""
