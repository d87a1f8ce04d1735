"""The score, solve and advise commands, for any deck and for Flip 7."""

from argparse import Namespace
from collections.abc import Callable
from dataclasses import asdict, replace
from functools import partial
from typing import Any

from .. import Advice, Rules, Strategy, at_least, evaluate, expected_score, flip7
from .. import advise as advise_hand
from .. import solve as solve_game
from ._deck_file import read_decks
from ._output import (
    Number,
    ProgressLine,
    amount,
    chance_text,
    print_histogram,
    print_json,
    print_table,
    round_step,
)
from ._plot import plot_scores
from ._text import Card, Deck, parse_cards, parse_deck, parse_pairs, parse_whole

STAY_AT_ROWS = 7


def score(arguments: Namespace) -> None:
    if bool(arguments.deck) == (arguments.file is not None):
        raise ValueError("give either a DECK or --file, such as: pushluck score 2 2 2 2")
    rules = _rules(arguments)
    with ProgressLine("scoring") as progress:
        score_of = partial(expected_score, **_options(arguments, progress, rules))

        def show(result: Number) -> None:
            progress.clear()
            print_json({"expected_score": result}) if arguments.json else print(result)

        if arguments.file is None:
            show(score_of(_deck(arguments)))
            return
        for line, deck, done in read_decks(arguments.file, partial(_is_card, rules)):
            # A small deck of counts is instant, and quicker still with no one watching.
            is_quick = rules is None and len(deck) <= 16
            try:
                result = score_of(
                    deck, progress=None if is_quick else lambda _, d=done: progress(d)
                )
            except ValueError as error:
                raise ValueError(f"line {line}: {error}") from None
            show(result)
            progress(done)


def advise(arguments: Namespace) -> None:
    _advise(arguments, _deck(arguments), _rules(arguments))


def flip7_advise(arguments: Namespace) -> None:
    _advise(arguments, flip7.DECK, _flip7_rules(arguments))


def solve(arguments: Namespace) -> None:
    _solve(arguments, _deck(arguments), _rules(arguments))


def flip7_solve(arguments: Namespace) -> None:
    tracker = flip7.Tracker()
    tracker.see(*parse_cards(arguments.seen))
    _solve(arguments, tracker.pile, _flip7_rules(arguments))


def describe_call(advice: Advice, target: int | None) -> str:
    """The call in one line, with the better choice first."""
    stop, draw = advice.stop_value, advice.draw_value
    show = amount if target is None else chance_text
    goal = "" if target is None else f" to reach {target}"
    if draw is None:
        return f"STOP: {show(stop)}{goal}; no draw is allowed"
    bust = f"{chance_text(advice.bust_probability, 0)} to bust"
    if advice.draw:
        return (
            f"DRAW: {show(draw)}{goal or ' on average'}, against {show(stop)} for stopping; {bust}"
        )
    average = "" if goal else " on average"
    return f"STOP: {show(stop)}{goal}, against {show(draw)}{average} for drawing; {bust}"


def _advise(arguments: Namespace, deck: Any, rules: Rules | None) -> None:
    hand, seen = parse_cards(arguments.hand), parse_cards(arguments.seen)
    with ProgressLine("solving") as progress:
        options = _options(arguments, progress, rules)
        advice = advise_hand(deck, hand, seen=seen, utility=_utility(arguments), **options)
    print_json(asdict(advice)) if arguments.json else print(describe_call(advice, arguments.target))


def _solve(arguments: Namespace, deck: Any, rules: Rules | None) -> None:
    target = arguments.target
    with ProgressLine("solving") as progress:
        options = _options(arguments, progress, rules)
        best = solve_game(deck, utility=_utility(arguments), **options)
        progress.label = "working out the distribution"
        scores = best.distribution

        def worth_of(stay_at: int) -> Number:
            progress.label = f"trying stay at {stay_at}"
            rule = evaluate(deck, stay_at=stay_at, **options)
            return rule.value if target is None else rule.distribution.at_least(target)

        rules_of_thumb = _stay_at_rules(best, worth_of, target)

    summary = (
        f"{amount(best.expected_score)} on average; {chance_text(best.bust_probability)} to bust"
    )
    if target is not None:
        summary = f"{chance_text(best.value)} to reach {target}; {summary}"
    if rules is not None and rules.max_cards is not None:
        summary += f"; {chance_text(best.full_hand_probability)} to hold {rules.max_cards} numbers"
    # Below 0 only by rounding, since no rule beats the best play.
    losses = {n: max(best.value - worth, 0 * worth) for n, worth in rules_of_thumb.items()}
    if arguments.json:
        names = [
            "expected_score",
            "value",
            "bust_probability",
            "full_hand_probability",
            "distribution",
        ]
        stay_at = [
            {"stay_at": n, "value": rules_of_thumb[n], "gives_up": losses[n]} for n in losses
        ]
        print_json({name: getattr(best, name) for name in names} | {"stay_at": stay_at})
    else:
        print(f"Best play: {summary}")
        print_histogram(scores, "score")
        _print_stay_at(rules_of_thumb, losses, target)
    if arguments.plot:
        title = f"Best play: {float(best.expected_score):.2f} on average, "
        title += f"{float(best.bust_probability):.1%} to bust"
        plot_scores(arguments.plot, scores, title, target)


def _stay_at_rules(
    best: Strategy, worth_of: Callable[[int], Number], target: int | None
) -> dict[int, Number]:
    """The worth of round thresholds over the usual scores, and of the best one near them."""
    scores = best.distribution
    high = max(scores.quantile(0.9), target or 0, 1)
    step = round_step(high, STAY_AT_ROWS)
    worths = {n: worth_of(n) for n in range(step, high + step, step)}
    shown = set(worths)
    if target is not None:
        return dict(sorted((worths | {target: worth_of(target)}).items()))
    peak = max(worths, key=worths.__getitem__)
    while step > 1:
        step = (step + 1) // 2
        worths |= {n: worth_of(n) for n in (peak - step, peak + step) if n not in worths}
        peak = max(worths, key=worths.__getitem__)
    return {n: worths[n] for n in sorted(shown | {peak})}


def _print_stay_at(
    worths: dict[int, Number], losses: dict[int, Number], target: int | None
) -> None:
    rows = [["stay at", "average" if target is None else f"reaches {target}", "gives up", ""]]
    peak = max(worths, key=worths.__getitem__)
    for n, worth in worths.items():
        pair = float(worth), round(float(losses[n]), 9)
        cells = [f"{x:.2f}" if target is None else chance_text(x) for x in pair]
        rows.append([str(n), *cells, "best of these" * (n == peak)])
    print_table(rows, ">>><")


def _deck(arguments: Namespace) -> Deck:
    words = [word.strip() for word in arguments.deck]
    if not words:
        raise ValueError("give a DECK, such as 2 2 2 2 or 1:4 5:1")
    return parse_deck(" ".join(words))


def _rules(arguments: Namespace) -> Rules | None:
    def read(texts: list[str] | None) -> dict[Any, int]:
        return parse_pairs(
            texts or (), lambda name, text: parse_whole(text, f"the points for {name}")
        )

    bonus = read(arguments.bonus)
    if not all(isinstance(cards, int) for cards in bonus):
        raise ValueError("--bonus takes CARDS:POINTS, such as 7:15")
    points = {str(name): value for name, value in read(arguments.points).items()}
    rules = Rules(max_cards=arguments.max_cards, bonus=bonus, points=points, alone=arguments.alone)
    return None if rules == Rules() else rules


def _flip7_rules(arguments: Namespace) -> Rules:
    return replace(flip7.RULES, alone=arguments.alone)


def _utility(arguments: Namespace) -> Any:
    return None if arguments.target is None else at_least(arguments.target)


def _options(arguments: Namespace, progress: ProgressLine, rules: Rules | None) -> dict[str, Any]:
    limit = {} if arguments.memory_limit is None else {"memory_limit": arguments.memory_limit}
    return {"rules": rules, "exact": arguments.exact, "progress": progress, **limit}


def _is_card(rules: Rules | None, card: Card) -> bool:
    try:
        expected_score({card: 0}, rules=rules)
    except ValueError:
        return False
    return True
