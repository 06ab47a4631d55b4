"""The front end of ROUGE-1.5.5: its flags, configuration, input formats, averages and output."""
