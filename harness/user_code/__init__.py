"""What users name on the command line: their own functions, and the options of a system or metric."""
