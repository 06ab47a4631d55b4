"""Calling a function in other processes, on this machine or on a Dask cluster. Systems and metrics both do."""
