"""What there is to say when the past of a match is changed."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

from .. import flip7
from .match import describe_event, describe_play, list_scores

Events = Sequence[flip7.Event]
_TOLD = 3  # removed entries in a row, or rounds, that are told one by one


def describe_mend(before: Events, after: Events, start: int) -> list[str]:
    """How the events of a match have changed, from index `start` on, and what came of it."""
    sentences, moved = [], []
    for is_same, old, new in _compare(before[start:], after[start:]):
        if is_same:
            moved += [(was, now) for was, now in zip(old, new, strict=True) if _has_moved(was, now)]
        else:
            sentences += _describe_change(old, new)
    for was, now in moved[:1]:
        sentences.append(
            f"From entry {now.index + 1} on, some moves fall to other players: see history. "
            f"The first is that {describe_event(now)}, in place of {was.names[was.seat or 0]}."
        )
    sentences += _describe_rounds(before, after)
    if (winner := _winner(after)) != _winner(before):
        is_open = winner is None
        sentences.append("The match is no longer won." if is_open else f"{winner} wins the match!")
    return sentences or ["The history is as it was."]


def describe_open(rewrite: flip7.Rewrite) -> str:
    """What the user must settle before the rewrite can finish."""
    past = rewrite.past
    if past.waiting is not None:
        return f"Who got the {past.waiting} that {past.names[past.position.turn]} flipped?"
    count = len(rewrite.misfits)
    return f"{count} later {'entry no longer fits' if count == 1 else 'entries no longer fit'}."


def describe_misfit(misfit: flip7.Misfit) -> str:
    event = misfit.event
    return f"Entry {event.index + 1} ({describe_event(event)}) does not fit: {misfit.reason}."


def _compare(before: Events, after: Events) -> Iterator[tuple[bool, Events, Events]]:
    """Runs of events that were entered alike, or not. Most mends leave a long end alike."""
    old, new = list(map(_as_entered, before)), list(map(_as_entered, after))
    while old and new and old[-1] == new[-1]:
        del old[-1], new[-1]
    for tag, a, b, c, d in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        yield tag == "equal", before[a:b], after[c:d]
    yield True, before[len(old) :], after[len(new) :]


def _as_entered(event: flip7.Event) -> object:
    """A card or a stay is the same entry, whomever it falls to."""
    return event.card if event.kind in ("flip", "stay") else describe_event(event)


def _has_moved(was: flip7.Event, now: flip7.Event) -> bool:
    """A join changes only the seat, and a rename only the name."""
    if was.seat is None or now.seat is None:
        return False
    return was.seat != now.seat and was.names[was.seat] != now.names[now.seat]


def _describe_change(old: Events, new: Events) -> list[str]:
    sentences = []
    for place, event in enumerate(new):
        if place >= len(old):
            change = "is new:"
        elif old[place].kind == "flip":
            change = f"was {old[place].card}; now"
        else:
            change = f"was that {describe_event(old[place])}; now"
        sentences += [f"Entry {event.index + 1} {change} {describe_event(event)}."]
        sentences += describe_play(event)
    gone = old[len(new) :]
    if len(gone) > _TOLD:
        return [*sentences, f"Entries {gone[0].index + 1} to {gone[-1].index + 1} are removed."]
    return sentences + [f"Entry {e.index + 1} ({describe_event(e)}) is removed." for e in gone]


def _describe_rounds(before: Events, after: Events) -> list[str]:
    old, new = ({e.round: e for e in events if e.scores} for events in (before, after))
    changed = [e for n, e in new.items() if n not in old or _points(old[n]) != _points(e)]
    sentences = [f"Round {e.round + 1} now scores {list_scores(e)}." for e in changed[:_TOLD]]
    if changed[_TOLD:]:
        sentences.append("Later rounds have changed too: see the score sheet.")
    if len(new) != len(old):
        rounds = f"{len(new)} finished round{'s' * (len(new) != 1)}"
        sentences.append(f"The score sheet now has {rounds}, where it had {len(old)}.")
    return sentences


def _points(event: flip7.Event) -> list[int]:
    return [score for score in event.scores if score is not None]


def _winner(events: Events) -> str | None:
    for event in reversed(events):
        for kind, seat, _ in event.outcomes:
            if kind in ("win", "plays-on"):
                return None if seat is None else events[-1].names[seat]
    return None
