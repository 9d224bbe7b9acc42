"""Storing tournament results, each once."""

from typing import Any


def store_results(connection: Any) -> None:
    """Add the table `told`, in which `arrival` gives the order. It replaces what came from the same source."""
    connection.execute("""
        CREATE OR REPLACE TEMP TABLE latest AS
        SELECT * EXCLUDE (arrival) FROM (
            SELECT *, 0 AS arrival FROM store.results
            WHERE (site, tournament) IN (SELECT (site, tournament) FROM told)
            UNION ALL BY NAME FROM told
        )
        -- a summary saved while play went on does not replace one that has the finish
        QUALIFY 1 = row_number() OVER (
            PARTITION BY site, tournament, player, source
            ORDER BY place IS NULL AND prize IS NULL, arrival DESC
        );
        DELETE FROM store.results WHERE (site, tournament) IN (SELECT (site, tournament) FROM told);
        INSERT INTO store.results BY NAME FROM latest
    """)
