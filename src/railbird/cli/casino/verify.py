"""`railbird casino verify`."""

from pathlib import Path
from typing import Any

import click

from railbird.cli.casino.rounds import ledger_option, print_cards, print_proof
from railbird.cli.common.command import command, json_option
from railbird.cli.common.terminal import plain, print_json, print_wrapped
from railbird.errors import InputError, read_as


@command
@click.argument("subject", required=False, metavar="[ROUND | FILE]")
@click.option("--hash", "published", metavar="HEX", help="The hash that was shown before the bets.")
@click.option("--salt", metavar="HEX", help="The salt that was shown afterwards.")
@click.option("--deck", metavar="CARDS", help="All 52 cards, from the top.")
@click.option("--audit", is_flag=True, help="Check the ledger's file, and every round and balance in it.")
@ledger_option
@json_option
def run(
    subject: str | None,
    published: str | None,
    salt: str | None,
    deck: str | None,
    audit: bool,
    file: str | None,
    as_json: bool,
) -> None:
    """Check that a round was dealt and paid from the promised deck.

    ROUND is a number in the ledger, and its payouts are worked out again. FILE is JSON with hash, salt and
    deck, and needs no ledger. Add --hash to either to hold it to the hash that you saw. The exit status is
    1 if anything differs.

    Examples:
      railbird casino verify 12
      railbird casino verify round.json
      railbird casino verify --hash 9f2c... --salt 41be... --deck "7h As 2c ..."
      railbird casino verify --audit
    """
    if audit:
        if any(given is not None for given in (subject, published, salt, deck)):
            raise InputError("--audit checks the whole ledger, and takes no round, file, hash, salt or deck")
        result = _audit(file)
    else:
        result = _check(subject, published, salt, deck, file)
    if as_json:
        print_json(result)
    else:
        (_print_audit if audit else _print_round)(result)
        for problem in result["problems"]:
            print_wrapped(plain(problem), "MISMATCH  ")
    if not result["verified"]:
        raise click.exceptions.Exit(1)


def _check(
    subject: str | None, published: str | None, salt: str | None, deck: str | None, file: str | None
) -> dict[str, Any]:
    from railbird.casino.ledger.accounts import Ledger
    from railbird.casino.play.deck import HASH_DIGITS, read_hex
    from railbird.casino.play.proof import read_proof, verify_proof

    numbered = subject is not None and subject.isascii() and subject.isdigit() and len(subject) < 30
    if file is not None and not numbered:
        raise InputError("--ledger goes with a round's number or --audit")
    if subject is None:
        if not (published and salt and deck):
            raise InputError("give a round's number, a JSON file, or all of --hash, --salt and --deck")
        return verify_proof({"hash": published, "salt": salt, "deck": deck})
    if salt is not None or deck is not None:
        raise InputError("--salt and --deck take the place of a round or file: give one or the other")
    if numbered:
        with Ledger(file, create=False) as ledger:
            result = ledger.verify(int(subject))
    else:
        result = read_as(subject, verify_proof, read_proof(Path(subject)))
    if published is not None and read_hex("--hash", published, HASH_DIGITS) != result["hash"]:
        result["verified"] = False
        result["problems"].append("the round's hash is not the one that you gave")
    return result


def _audit(file: str | None) -> dict[str, Any]:
    from railbird.casino.ledger.accounts import Ledger

    with Ledger(file, create=False) as ledger:
        audit = ledger.audit()
    return {"verified": not audit.problems, **audit._asdict()}


def _print_audit(result: dict[str, Any]) -> None:
    sums = {key: result[key] for key in ("deposited", "withdrawn", "balances", "on_tables", "house")}
    if result["verified"] or any(sums.values()):  # a damaged file may give none
        for key, chips in sums.items():
            print(f"{key.replace('_', ' ').capitalize():<10}{chips:>15,}")
    if result["verified"]:
        print("Verified: every balance equals its entries, and every chip is accounted for.")


def _print_round(result: dict[str, Any]) -> None:
    stored = "round" in result
    if stored:
        voided = f", voided: {result['void_reason']}" if result["void_reason"] else ""
        print_wrapped(plain(f"Round {result['round']} at {result['table']}{voided}"))
    print(f"Hash    {plain(str(result['hash']))}")
    print_proof(result)
    if result["board"]:
        print_cards(result)
    if result["verified"]:
        paid = ""
        if stored and result["void_reason"]:
            paid = ", and every stake was refunded"
        elif stored:
            paid = (
                f", and every payout is right ({result['staked']:,} staked, {result['returned']:,} returned)"
            )
        print_wrapped(f"Verified: the deck matches the hash{paid}.")
