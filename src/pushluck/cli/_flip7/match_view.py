"""What the match prompt shows after each line, as text or as JSON."""

from dataclasses import asdict, dataclass
from typing import Any

from ... import TooLargeError, flip7
from ..._report.match import aim_for, call_for, describe_turn
from ..._report.mending import describe_misfit, describe_open
from ..._report.numbers import percent
from .._output import ProgressLine, print_json, print_table, printable
from .match_entry import list_receivers
from .match_queries import Reply
from .match_session import Session
from .prompt import Prompt

_SHOWN_MISFITS = 10
_WAYS_TO_SETTLE = """\
Nothing is saved until the rest fits. You can:
  type what was missed just before entry {number}, or mend any entry with fix, insert or remove
  drop (entry {number} never happened), drop all (nor did any that does not fit), or cancel"""


@dataclass
class _Calls:
    """Each part stays None where it does not apply, or was not worked out."""

    win_chances: tuple[float, ...] | None = None
    advice: flip7.MatchAdvice | None = None
    aim: flip7.Aim | None = None


def show(session: Session, reply: Reply, prompt: Prompt, *, is_advised: bool) -> None:
    match, mend = session.match, session.mend
    calls, messages = _Calls(), list(reply.messages)
    if is_advised and mend is None and (prompt.is_json or not reply.is_query):
        try:
            with prompt.solving():
                calls = _work_out(match)
        except TooLargeError as error:
            messages.append(f"No advice: {error}.")
    if prompt.is_json:
        said = {"events": list(map(_event_json, reply.events)), "messages": messages}
        print_json(_match_json(match) | asdict(calls) | said | {"mend": mend and _mend_json(mend)})
        return
    for message in messages:
        print(printable(message))
    if reply.sheet:
        print_table(reply.sheet, "<" + ">" * (len(reply.sheet[0]) - 1))
    if mend:
        _print_mend(mend, with_table=not reply.is_query)
    elif not reply.is_query:  # the table would push the answer off the screen
        _print_turn(match, calls)


def _work_out(match: flip7.Match) -> _Calls:
    position = match.position
    with ProgressLine("solving") as progress:
        calls = _Calls(position.win_chances(progress=progress))
        if position.waiting is not None:
            calls.aim = position.aim(position.waiting, progress=progress)
        elif match.can_stay():
            calls.advice = position.advise(progress=progress)
    return calls


def _print_turn(match: flip7.Match, calls: _Calls) -> None:
    _print_table(match, calls.win_chances)
    print(printable(describe_turn(match)))
    if calls.advice is not None:
        print(call_for(calls.advice))
    if calls.aim is not None:
        print(printable(str(aim_for(calls.aim, match.names))))
    if match.winner is not None:
        print(
            "Type sheet for the score sheet, undo or fix to mend a slip, or rematch to play again."
        )


def _print_mend(mend: flip7.Rewrite, *, with_table: bool) -> None:
    number, misfits = mend.later[0].index + 1, mend.misfits
    if with_table:
        print(f"With this mend, the table before entry {number} is:")
        _print_table(mend.past)
    print(printable(describe_open(mend)))
    if mend.past.waiting is not None:
        print(printable(f"Type {list_receivers(mend.past)}, or cancel. Later entries are kept."))
        return
    for misfit in misfits[:_SHOWN_MISFITS]:
        print(f"  {printable(describe_misfit(misfit))}")
    if misfits[_SHOWN_MISFITS:]:
        print(f"  And {len(misfits) - _SHOWN_MISFITS} more; history lists every later entry.")
    print(_WAYS_TO_SETTLE.format(number=number))


def _print_table(match: flip7.Match, chances: tuple[float, ...] | None = None) -> None:
    position, statuses = match.position, match.statuses
    round_number = len(match.rounds) + (match.winner is None)
    rows = [
        ["", f"round {round_number}", "total", "hand", "score", "to win" if chances else "", ""]
    ]
    for seat, player in enumerate(position.players):
        hand = " ".join(map(str, player.hand)).replace("second-chance", "sc")
        chance = percent(chances[seat]) if chances else ""
        label = "<- due" if seat == match.due else statuses[seat].replace("playing", "")
        name = match.names[seat]
        rows.append(
            [f"@{seat + 1}", name, str(player.total), hand, str(player.score), chance, label]
        )
    print_table(rows, "<<><>><")
    print(f"goal: {position.goal} | pile: {match.cards_left} | discards: {len(position.discards)}")


def _match_json(match: flip7.Match) -> dict[str, Any]:
    position = match.position
    of_match = ("names", "totals", "rounds", "winner", "due", "waiting", "cards_left")
    of_position = ("goal", "phase", "forced_draws", "bust_probability")
    return {
        **{name: getattr(match, name) for name in of_match},
        **{name: getattr(position, name) for name in of_position},
        "sheet": [row._asdict() for row in match.sheet],
        "players": [asdict(player) | {"score": player.score} for player in position.players],
    }


def _mend_json(mend: flip7.Rewrite) -> dict[str, Any]:
    return {
        "message": describe_open(mend),
        "waiting": mend.past.waiting,
        "later": list(map(_event_json, mend.later)),
        "misfits": [{"index": event.index, "reason": reason} for event, reason in mend.misfits],
    }


def _event_json(event: flip7.Event) -> dict[str, Any]:
    return asdict(event) | {"outcomes": [outcome._asdict() for outcome in event.outcomes]}
