"""The field of peers in a few rows, as TAC's papers print it."""

from collections.abc import Collection

import pandas as pd

from tacbench.results.frame import MEASURES, SYSTEM

PEERS = "peers"
BEST, MEDIAN, MEAN, WORST = "best peer", "median peer", "mean peer", "worst peer"


def among_peers(leaderboard: pd.DataFrame, focus: Collection[str]) -> pd.DataFrame:
    """The rows of the runs in focus, after four rows for the other systems. Each metric has its own best."""
    in_focus = leaderboard["run"].isin(focus)
    peers = leaderboard[~in_focus & (leaderboard["role"] == SYSTEM)].groupby(
        ["docset", "category", "metric"], sort=False
    )
    measures, sizes = peers[[*MEASURES, "score"]], {"n": peers["n"].max(), PEERS: peers.size()}
    field = [
        measures.agg(statistic).assign(run=name, role=PEERS, **sizes).reset_index()
        for name, statistic in {BEST: "max", MEDIAN: "median", MEAN: "mean", WORST: "min"}.items()
    ]
    rows = pd.concat([*field, leaderboard[in_focus]], ignore_index=True)
    return rows[[*leaderboard.columns, PEERS]].astype({PEERS: "Int64", "rank": "Int64"})
