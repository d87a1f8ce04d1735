"""Turns what is typed during a match into its entries. It prints nothing."""

import re
from collections.abc import Callable, Iterable

from ... import flip7
from ..._read.flip7_text import parse_joining_name, parse_one_card
from .match_words import (
    NUMBER,
    SCORES,
    WORD,
    is_stay,
    list_players,
    player_and,
    refuse_commands,
    split_command,
    take_player,
)

_RESHUFFLE = ("reshuffle", "reshuffled")
_SCORE = rf"(?i:{NUMBER}|-|bust)"
_SHOWN_ENTRIES = 3  # of a refused card


def enter(match: flip7.Match, line: str, seat: int | None = None) -> None:
    """`seat` makes the first move, if given. After an error the match may hold part of the line."""
    command, rest = split_command(line, match.names)
    if command in _ENTRIES:
        _ENTRIES[command](match, rest)
    else:
        _play(match, line, seat)


def list_receivers(match: flip7.Match) -> str:
    """What to type for each player who may get the waiting card."""
    able = match.position.receivers(match.waiting) if match.waiting else ()
    return list_players(match.names, able)


def _play(match: flip7.Match, line: str, default_seat: int | None) -> None:
    seat, done, rest = None, "", line
    while word := WORD.search(rest):
        if seat is None:
            done = line[: len(line) - len(rest)].strip(" ,;")
        player, after = take_player(rest[word.start() :], match.names)
        rest = rest[word.end() :] if player is None else after
        try:
            if player is None:
                if word[0].casefold() in _RESHUFFLE:
                    match.reshuffle()
                elif word[0].casefold() not in ("to", "we"):
                    _move(match, word[0], default_seat if seat is None else seat)
                    seat = default_seat = None
            elif seat is not None:
                raise ValueError(f"a card or stay must follow {match.names[seat]}")
            elif match.waiting is not None:
                match.give(player)
            else:
                seat = player
        except ValueError as error:  # the table on the screen is from before the line
            raise ValueError(f"after {done[-40:]!r}, {error}" if done else error) from None
    if seat is not None:
        raise ValueError(f"no card is waiting, so a card or stay must follow {match.names[seat]}")


def _move(match: flip7.Match, word: str, seat: int | None) -> None:
    refuse_commands(word)
    if word.casefold() in ("bust", "busts", "busted"):
        raise ValueError("for a bust, type the card that was drawn")
    card = None if is_stay(word) else parse_one_card(word)
    try:
        match.stay(seat) if card is None else match.flip(card, seat)
    except flip7.CardGoneError as error:
        raise ValueError(f"{error}. {_ways_to_find(match, error)}") from None
    except ValueError as error:
        if match.waiting is not None:
            raise ValueError(f"{error}: type {list_receivers(match)}") from None
        raise


def _ways_to_find(match: flip7.Match, gone: flip7.CardGoneError) -> str:
    last = [e for e in match.events if e.kind == "flip" and e.card == gone.card][-_SHOWN_ENTRIES:]
    places = ", ".join(f"{e.index + 1} ({e.names[e.seat or 0]})" for e in last)
    reshuffle = f"If you reshuffled, type 'reshuffle {gone.card}'. " * gone.is_discarded
    return (
        f"{reshuffle}It was last entered as entry {places}; "
        f"'history {gone.card}' lists them all, and 'fix ENTRY CARD' corrects one"
    )


def _set_total(match: flip7.Match, text: str) -> None:
    usage = "total takes a player and a number, as in total @2 57"
    seat, total = player_and(match.names, text, f"({NUMBER})", usage)
    match.set_total(seat, int(total))


def score_round(
    match: flip7.Match, text: str, known: Iterable[tuple[str, int | None]] = ()
) -> None:
    """The scores are in seat order, or each follows its player. Others keep one that is `known`."""
    scores = dict(known)
    for seat, word in _read_scores(match, text).items():
        scores[match.names[seat]] = None if word == "-" else int(word) if word.isdigit() else 0
    match.score_round([scores.get(name) for name in match.names])


def _read_scores(match: flip7.Match, text: str) -> dict[int, str]:
    everyone, here, dealt_in = (
        [seat for seat, status in enumerate(match.statuses) if status not in absent]
        for absent in [(), ("left",), ("left", "joining")]
    )
    names = ", ".join(match.names[seat] for seat in dealt_in)
    usage = f"scores takes a number for each of {names}, in that order or each after the name"
    words = WORD.findall(text)
    if not words or re.fullmatch(rf"[+-]?{_SCORE}", words[0]):
        refuse_commands(text)
        for seats in (everyone, here, dealt_in):
            if len(seats) == len(words) and all(re.fullmatch(_SCORE, word) for word in words):
                return dict(zip(seats, words, strict=True))
        raise ValueError(usage)
    scores: dict[int, str] = {}
    while text:
        seat, text = player_and(match.names, text, rf"({_SCORE}(?:[\s,;].*)?)", usage)
        if seat in scores:
            raise ValueError(f"{match.names[seat]} has two scores")
        scores[seat], text = [*re.split(r"[\s,;]+", text, maxsplit=1), ""][:2]
    return scores


def _join(match: flip7.Match, text: str) -> None:
    usage = "join takes a name, as in join Dee, or join Dee after Ada with 50"
    options = r"(?:\s+(?P<side>after|before)\s+(?P<beside>.+?)|\s+with\s+(?P<total>.+?))*"
    found = re.fullmatch(rf"(?i)(?P<name>.+?){options}", text)
    total = found and re.fullmatch(rf"(?i)({NUMBER})(?:\s+points?)?", found["total"] or "0")
    if not found or not total:
        raise ValueError(usage)
    after = None
    if found["side"]:
        beside = player_and(match.names, found["beside"], "()", usage)[0]
        after = (beside - (found["side"].casefold() == "before")) % len(match.names)
    match.join(parse_joining_name(found["name"], match.names), after=after, total=int(total[1]))


def _leave(match: flip7.Match, text: str) -> None:
    usage = "leave takes the player who goes, as in leave @2; quit ends this sitting"
    match.leave(player_and(match.names, text, "()", usage)[0])


def _rename(match: flip7.Match, text: str) -> None:
    usage = "rename takes a player and the new name, as in rename @2 Bob"
    match.rename(*player_and(match.names, text, r"(?:to\s+)?(.+)", usage))


def _set_goal(match: flip7.Match, text: str) -> None:
    if not re.fullmatch(NUMBER, text):
        raise ValueError("goal takes the total that wins, as in goal 150")
    match.set_goal(int(text))


_ENTRIES: dict[str, Callable[[flip7.Match, str], None]] = {
    "total": _set_total,
    **dict.fromkeys(SCORES, score_round),
    "join": _join,
    "leave": _leave,
    "rename": _rename,
    "goal": _set_goal,
}
