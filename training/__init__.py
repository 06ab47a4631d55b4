"""The scripts that fit the shipped weights. Run one from the checkout, as `python -m training.NAME`."""
