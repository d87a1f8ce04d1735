"""expected_scores."""

import array
import threading

import pytest
from support import cases, close

from pushluck import TooLargeError, expected_scores

pytestmark = pytest.mark.usefixtures("backend")
CASES = cases("contest") + cases("big_decks")[5:]
DECKS = [case["deck"] for case in CASES]
SCORES = [close(case["expected_score"]) for case in CASES]
every_way = pytest.mark.parametrize("workers", [1, 3, -1])


@every_way
def test_scores_come_in_order(workers):
    assert expected_scores(DECKS, workers=workers) == SCORES
    assert (
        expected_scores(tuple(dict(enumerate(deck)) for deck in DECKS), workers=workers) == SCORES
    )
    assert expected_scores(iter(DECKS), workers=workers) == SCORES
    assert expected_scores([], workers=workers) == []


@every_way
def test_more_decks_than_one_chunk_or_buffer_holds(workers):
    decks = [[0] * (row % 50) + [1] for row in range(9000)]
    assert expected_scores(decks, workers=workers) == [row % 50 for row in range(9000)]


@pytest.mark.parametrize(
    "deck",
    [[1, 1, 0], {0: 1, 1: 1}, array.array("q", [1, 1, 0]), memoryview(bytearray([1, 1, 0]))],
    ids=lambda deck: type(deck).__name__,
)
def test_a_generator_may_reuse_its_deck(deck):
    def changing():
        for copies in (1, 0):
            deck[2] = copies
            yield deck

    assert expected_scores(changing()) == [3, 1]


@every_way
def test_an_iterable_is_read_on_the_callers_thread_and_rows_count_across_blocks(workers):
    caller = threading.current_thread()

    def decks():
        for _ in range(13_000):
            assert threading.current_thread() is caller
            yield [1]
        yield [-1]
        raise KeyError("later than the bad row")

    with pytest.raises(ValueError, match=r"^row 13000: "):
        expected_scores(decks(), workers=workers)


@every_way
@pytest.mark.parametrize(
    ("bad", "error"), [([1, -1], ValueError), (None, TypeError), ([10**7], TooLargeError)]
)
def test_the_first_bad_row_is_named(workers, bad, error):
    decks = [[2, 2]] * 700 + [bad] + [[2, 2]] * 300 + ["also bad"] * 1000
    before = threading.active_count()
    with pytest.raises(error, match=r"^row 700: "):
        expected_scores(decks, workers=workers)
    assert threading.active_count() == before


@every_way
def test_an_oversized_row_is_named_with_the_whole_limit(workers):
    with pytest.raises(TooLargeError, match=r"^row 1: .*memory_limit is 2 GiB"):
        expected_scores([[2, 2], [1 + v * v % 10 for v in range(900)]], workers=workers)


@pytest.mark.slow
def test_a_row_may_use_the_memory_of_every_worker():
    deck = dict.fromkeys(range(-1, 12), 2)
    limit = next(2**bits for bits in range(10, 30) if fits(deck, 2**bits))
    assert expected_scores([deck] * 4, workers=4, memory_limit=limit) == expected_scores([deck]) * 4


def fits(deck, limit):
    try:
        return bool(expected_scores([deck], memory_limit=limit))
    except TooLargeError:
        return False


@every_way
def test_an_error_from_the_iterable_passes_through(workers):
    with pytest.raises(ZeroDivisionError):
        expected_scores(([1 // n] for n in (1, 1, 0)), workers=workers)


@pytest.mark.parametrize(
    ("decks", "workers", "error", "message"),
    [
        ([[1]], 0, ValueError, "workers"),
        ([[1]], 1.5, ValueError, "workers"),
        ([2, 2], 1, TypeError, "row 0"),
        ({1: 2}, 1, TypeError, "dict"),
        (None, 1, TypeError, "NoneType"),
    ],
)
def test_bad_arguments(decks, workers, error, message):
    with pytest.raises(error, match=message):
        expected_scores(decks, workers=workers)
