"""Built from the sources in `python/match/`."""
