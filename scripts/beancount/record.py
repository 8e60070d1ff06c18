"""Records what Beancount makes of ledgers.

Reads a JSON list of {id, source} from standard input, and prints a file for `npm run conform -- ledger`.
"""

import json
import re
import sys
from collections import defaultdict
from decimal import Decimal

import beancount
from beancount import loader

KINDS = [
    ("bad-amount", r"Negative prices|Cost is negative|Amount is zero"),
    ("unbalanced", r"does not balance"),
    ("no-lot", r"No position matches"),
    ("not-enough-units", r"Not enough lots"),
    ("ambiguous-lot", r"Ambiguous matches"),
    ("unsupported-method", r"AVERAGE method"),
    ("balance-failed", r"Balance failed"),
    ("duplicate-balance", r"Duplicate balance"),
    ("unused-pad", r"Unused Pad"),
    ("pad-at-cost", r"Attempt to pad"),
    ("unknown-account", r"unknown account"),
    ("inactive-account", r"inactive account"),
    ("currency-not-allowed", r"Invalid currency"),
    ("duplicate-open", r"Duplicate open"),
    ("duplicate-close", r"Duplicate close"),
    ("close-unopened", r"Unopened account"),
    ("duplicate-commodity", r"Duplicate commodity"),
]
CLASSES = {
    "LexerError": "syntax",
    "ParserError": "syntax",
    "ParserSyntaxError": "syntax",
    "DeprecatedError": "syntax",
    "CategorizationError": "interpolation",
    "InterpolationError": "interpolation",
}


def describe(error):
    name = type(error).__name__
    kind = next((kind for kind, words in KINDS if re.search(words, error.message)), CLASSES.get(name, "other"))
    return {"line": (error.source or {}).get("lineno", 0), "kind": kind, "class": name, "message": error.message}


def plain(number):
    return format(number.normalize(), "f")


def position(currency, cost, number):
    held = {"number": plain(number), "currency": currency}
    if cost:
        held["cost"] = {"number": plain(cost.number), "currency": cost.currency, "date": str(cost.date)}
        if cost.label is not None:
            held["cost"]["label"] = cost.label
    return held


def record(case):
    entries, errors, _ = loader.load_string(case["source"])
    sums = defaultdict(Decimal)
    for entry in entries:
        for posting in getattr(entry, "postings", None) or []:
            sums[posting.account, posting.units.currency, posting.cost] += posting.units.number
    balances = defaultdict(list)
    for (account, currency, cost), number in sums.items():
        if number:
            balances[account].append(position(currency, cost, number))
    return {**case, "valid": not errors, "errors": [describe(error) for error in errors], "balances": balances}


cases = []
for case in json.load(sys.stdin):
    try:
        cases.append(record(case))
    except Exception as error:
        print(f"{case['id']}: Beancount itself failed with {error!r}", file=sys.stderr)
json.dump({"recordedFrom": f"Beancount {beancount.__version__}", "cases": cases}, sys.stdout)
