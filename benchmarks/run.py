"""Measures every speed and memory target and prints Markdown. Exits with 1 if one is missed."""

import argparse
import sys

import deck_files
import harness
import history
import large_decks
import matches
import own_games
import page
import races
import real_rules
import scratch_cards
import simulations
import small_decks
import sweeps

SECTIONS = {
    "small": small_decks.run,
    "large": large_decks.run,
    "sweeps": sweeps.run,
    "rules": real_rules.run,
    "games": own_games.run,
    "races": races.run,
    "match": matches.timing,  # matches.py plays the tournaments itself
    "history": history.run,
    "scratch": scratch_cards.run,
    "simulation": simulations.run,
    "files": deck_files.run,
    "page": page.run,
}

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--only", choices=SECTIONS, action="append", help="run just this section")
parser.add_argument("--plot", metavar="FILE", help="also draw time against deck size")
arguments = parser.parse_args()

for size in (16, 24):
    call = harness.baseline(harness.random_decks(1, size))
    print(f"`tuned` on {size} numbers: {harness.duration(harness.compare(call, call, 5)[0])}.")
for name in arguments.only or SECTIONS:
    SECTIONS[name]()
if arguments.plot:
    large_decks.plot(arguments.plot)
if harness.missed:
    sys.exit(f"missed: {'; '.join(harness.missed)}")
