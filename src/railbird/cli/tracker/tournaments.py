"""`railbird tournaments`."""

from typing import Any

import click

from railbird.cli.common.command import command, json_option
from railbird.cli.common.saving import out_option, save
from railbird.cli.common.terminal import note, plain, print_facts, print_heading, print_json, print_table
from railbird.cli.tracker.options import db_option, money_text, tracker_at

_ON_SCREEN = 30


@command
@click.argument("player", required=False)
@db_option
@out_option
@json_option
def run(player: str | None, db: str | None, out: str | None, as_json: bool) -> None:
    """Tournament results, ROI and ITM: the hero's, or a player's.

    Import the site's tournament summaries along with the hands, which often do not say how a tournament
    ended. --out saves a row for each tournament.

    Examples:
      railbird tournaments
      railbird tournaments Villain1 --out results.csv
    """

    report = tracker_at(db).tournaments(player)
    save(out, lambda: report.entries)
    if as_json:
        print_json(report.to_dict())
        return
    entries = report.entries.records()
    if not entries:
        print(f"There are no tournaments of {plain(report.player or 'the hero')} in this tracker.")
        return
    headers = ["Date", "Site", "Tournament", "Place", "Cost", "Won", "Profit", ""]
    print_table(headers, [_cells(entry) for entry in entries[-_ON_SCREEN:]], left=(0, 1, 2, 7))
    for total in report.totals.records():
        title = f"In {total['currency']}" if total["currency"] else "With no stated currency"
        print_heading(plain(title + (f", on {total['site']}" if total["site"] else "")))
        print_facts(_facts(total))
    if len(entries) > _ON_SCREEN:
        note(
            f"Listed are the latest {_ON_SCREEN} of {len(entries):,} tournaments; --out and --json give all."
        )


def _cells(entry: dict[str, Any]) -> list[str]:
    field = f"/{entry['entrants']}" if entry["entrants"] else ""
    return [
        (entry["time"] or "-")[:10],
        plain(entry["site"]),
        plain(entry["tournament"]),
        f"{entry['place'] or '-'}{field}",
        money_text(entry["cost"], signed=False),
        money_text(entry["won"], signed=False),
        money_text(entry["profit"]),
        plain(entry["currency"] or ""),
    ]


def _facts(total: dict[str, Any]) -> list[tuple[str, str]]:
    played, left_out = f"{total['tournaments']:,}", total["tournaments"] - total["counted"]
    if left_out:
        played += f", of which {left_out:,} left out for an unknown result or cost"
    roi = "-" if total["roi"] is None else f"{total['roi']:+,.1%}"
    if total["roi_ci95"] is not None:
        low, high = max(total["roi"] - total["roi_ci95"], -1), total["roi"] + total["roi_ci95"]
        roi += f" (95% interval {low:+,.0%} to {high:+,.0%})"
    elif total["roi"] is not None:
        roi += " (too few results for an interval)"
    itm = "-"
    if total["itm"] is not None:
        itm = f"{total['itm']:.1%} ({total['itm_count']:,} of {total['itm_chances']:,})"
    money = [
        (name.title(), money_text(total[name], signed=name == "profit"))
        for name in ("cost", *(("won",) if total["prizes"] is None else ("prizes", "bounties")), "profit")
    ]
    return [("Tournaments", played), *(money if total["counted"] else []), ("ROI", roi), ("ITM", itm)]
