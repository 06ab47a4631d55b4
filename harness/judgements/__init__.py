"""People's judgements of summaries: ratings and pyramids."""
