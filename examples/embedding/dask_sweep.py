"""Scores a Dask array of decks. Point the client at a scheduler to use many machines."""

import dask.array as da
from dask.distributed import Client, LocalCluster

import pushluck


def scores_of(decks):
    whole_rows = decks.rechunk({1: -1})
    return whole_rows.map_blocks(pushluck.expected_scores, drop_axis=1, dtype=float)


if __name__ == "__main__":
    with LocalCluster(n_workers=2, dashboard_address=None) as cluster, Client(cluster):
        decks = da.random.default_rng(1).integers(1, 11, size=(200_000, 16), chunks=(25_000, 16))
        print(f"the best deck is worth {scores_of(decks).max().compute():.2f}")
