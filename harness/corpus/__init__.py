"""Reading corpora and runs, in two steps: a source gives records, and records give a corpus and runs."""
