"""The table engine."""

from harness import (
    baseline,
    compare,
    duration,
    heading,
    in_units,
    peak_mebibytes,
    random_decks,
    report,
)

from pushluck import Rules, expected_score, flip7


def run() -> None:
    heading("Flip 7 and other rules")
    for call, units, mebibytes in [
        ("flip7.solve()", 0.25, 256),
        ("flip7.solve(alone=True)", 15, 1024),
    ]:
        in_units(
            f"`{call}`", lambda call=call: flip7.solve(alone="alone" in call).expected_score, units
        )
        peak = peak_mebibytes(f"from pushluck import flip7; {call}.expected_score")
        report("its peak memory", "", peak, " MiB", most=mebibytes)

    def advise() -> object:
        return flip7.advise([3, 7, 10], seen=[12, 12, 5])

    in_units("`flip7.advise([3, 7, 10], seen=[12, 12, 5])`", advise, 0.02)
    strategy = flip7.solve()
    time, ratio = compare(lambda: strategy.advise([3, 7, 10]), advise)
    report("`Strategy.advise`, times faster than that", duration(time), 1 / ratio, "×", least=20)
    deck, rules = random_decks(1, 16)[0], Rules(bonus={16: 100})
    time, ratio = compare(lambda: expected_score(deck, rules=rules), baseline([deck] * 10), 21)
    report(
        "16 numbers with a bonus, times faster than `tuned`",
        duration(time),
        0.1 / ratio,
        "×",
        least=2,
    )
