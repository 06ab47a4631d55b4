"""The CI gate: fail only if a run is worse than the accepted one."""
