"""The web page, in Chromium. It needs what web/check needs."""

import gzip
import json
import statistics
import subprocess

from harness import ROOT, duration, heading, report

from pushluck import flip7

WEB, WORK = ROOT / "web", ROOT / "build" / "web"


def taps_for(match: flip7.Match) -> list[str]:
    """A CSS selector for each thing to tap."""
    taps = {
        "flip": '.key[value="{card}"]',
        "stay": ".pad .primary",
        "give": ".seat-{seat} button",
    }
    return [taps[event.kind].format(card=event.card, seat=event.seat) for event in match.events]


def run() -> None:
    match = flip7.play([flip7.bots.StayAt(25)] * 4, seed=1)
    subprocess.run([WEB / "build", WORK / "site"], check=True, stdout=subprocess.DEVNULL)
    (WORK / "taps.json").write_text(json.dumps({"names": list("ABCD"), "taps": taps_for(match)}))
    playwright = [WEB / "node_modules" / ".bin" / "playwright", "test", "--project", "timing"]
    played = subprocess.run(playwright, cwd=WEB, capture_output=True, text=True)
    if played.returncode:
        raise RuntimeError(played.stdout + played.stderr)
    timing = json.loads((WORK / "timing.json").read_text())

    def milliseconds(name: str, value: float, most: float | None = None) -> None:
        report(name, duration(value / 1000), value, " ms", most=most)

    heading("The page")
    files = (path.read_bytes() for path in (WORK / "site").rglob("*") if path.is_file())
    size = sum(len(gzip.compress(data, 6)) for data in files)
    report("the whole site, gzipped", "", size / 1e6, " MB", most=7.5)
    milliseconds("something to read and a progress bar, from localhost", timing["readable"], 1000)
    milliseconds("Python ready, from localhost", timing["ready"])
    runs = {
        "idle": "",
        "busy": " while the solver is busy",
        "mending": " in mending the first entry",
    }
    for run, when in runs.items():
        slowest = max(tap["shown"] for tap in timing[run])
        milliseconds(f"the slowest of {len(timing[run])} taps to show{when}", slowest, 100)
    advised = [tap["advised"] for tap in timing["idle"]]
    milliseconds("from a tap to advice for four, median", statistics.median(advised), 100)
    milliseconds("from a tap to advice for four, slowest", max(advised))
