"""Numbers in, numbers out. An engine knows no card names and never calls the layer above."""
