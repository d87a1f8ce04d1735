"""NumPy and pandas input. The runs on other platforms have neither."""

import pytest
from oracles import draw_score
from support import cases, close

import pushluck
from pushluck import ScratchCard, Symbol, TooLargeError, advise, expected_score, expected_scores

np = pytest.importorskip("numpy")
pytestmark = pytest.mark.usefixtures("backend")
CONTEST = [case for case in cases("contest") if len(case["deck"]) == 16]
DECKS = np.array([case["deck"] for case in CONTEST])
SCORES = pytest.approx([case["expected_score"] for case in CONTEST], rel=1e-11)
DTYPES = ["i1", "u1", ">i2", "i4", "i8", ">i8", "u8", "f2", ">f4", "f8", np.longdouble, object]


@pytest.mark.parametrize("dtype", DTYPES)
def test_arrays_of_any_dtype_and_layout(dtype):
    decks = DECKS.astype(dtype)
    decks.flags.writeable = False
    for view in (decks, np.asfortranarray(decks), np.repeat(decks, 2, axis=1)[:, ::2]):
        scores = expected_scores(view, workers=2)
        assert scores.dtype == np.float64
        assert scores.tolist() == SCORES
        assert expected_score(view[0]) == close(scores[0])
        assert expected_score(list(view[1])) == close(scores[1])
    assert (decks == DECKS).all()


def test_unaligned_empty_and_boolean_arrays():
    unaligned = np.frombuffer(b"\0" + DECKS.astype("i8").tobytes(), "i8", offset=1)
    assert expected_scores(unaligned.reshape(DECKS.shape)).tolist() == SCORES
    assert expected_scores(np.zeros((0, 4))).shape == (0,)
    assert expected_scores(np.zeros((2, 0))).tolist() == [0, 0]
    assert expected_scores(np.ones((1, 4), bool)).tolist() == [6]
    assert expected_scores(list(DECKS)) == SCORES


@pytest.mark.parametrize(
    ("row", "error"),
    [
        (np.array([1, -1]), ValueError),
        (np.array([1, 2.5]), ValueError),
        (np.array([1, np.nan]), ValueError),
        (np.array([1, 1e30]), TooLargeError),
        (np.array([1, 2**64 - 1], "u8"), TooLargeError),
        (np.array([1, 2**32 + 1]), TooLargeError),
        (np.ma.array([1, 2], mask=[0, 1]), TypeError),
    ],
)
def test_bad_counts(row, error):
    with pytest.raises(error, match="card 1"):
        expected_score(row)
    stack = np.ma.stack if np.ma.isMaskedArray(row) else np.stack
    with pytest.raises(error, match=r"row 2: .*card 1"):
        expected_scores(stack([np.ones(2, row.dtype)] * 2 + [row]))


@pytest.mark.parametrize("dtype", ["U1", "S1", "c16", "m8[ns]", "M8[ns]"])
def test_arrays_that_hold_no_counts(dtype):
    deck = np.array([1, 2]).astype(dtype)
    for wrong in (deck, list(deck)):
        with pytest.raises(TypeError):
            expected_score(wrong)
    with pytest.raises(TypeError, match="row 0"):
        expected_scores(deck[None])


def test_wrong_dimensions():
    with pytest.raises(ValueError, match="one dimension"):
        expected_score(DECKS)
    with pytest.raises(ValueError, match="two dimensions"):
        expected_scores(DECKS[0])
    with pytest.raises(TypeError):
        expected_score(np.int64(3))


def test_numpy_numbers_elsewhere():
    assert advise([2, 2, 2, 2], np.array([3]), seen=np.array([3.0])).bust_probability == 0
    assert pushluck.solve([1, 1, 1], utility=np.sqrt).value == close(3**0.5)
    assert pushluck.solve([1, 1, 1], utility=lambda s: np.int64(s) > 2).value == close(1)
    big = np.int64(2**62)
    card = ScratchCard({name: Symbol(big, np.int8(2), np.float32(4)) for name in "abcd"})
    assert (card.spaces, card.outcomes()["a"], card.expected_prize()) == (2**64, 0.25, 4)


def test_pandas():
    pd = pytest.importorskip("pandas")
    counts = pd.Series([5, 1, 1, 1, 1]).value_counts()
    assert expected_score(counts) == close(2.4)
    assert expected_score(counts.astype("Int64")) == close(2.4)
    with pytest.raises(TypeError, match="Series"):
        advise([9] * 9, [], seen=counts)


@pytest.mark.parametrize("dtype", ["i8", "f4", "Int64", object])
def test_a_dataframe_has_a_deck_in_each_row(dtype):
    pd = pytest.importorskip("pandas")
    frame = pd.DataFrame(DECKS, index=[f"deck {n}" for n in range(len(DECKS))]).astype(dtype)
    for same in (frame, frame.iloc[:, ::-1], frame.rename(columns=str)):
        scores = expected_scores(same, workers=2)
        assert scores.tolist() == SCORES
        assert scores.index.equals(frame.index)
    assert expected_scores(frame[:0]).tolist() == []


@pytest.mark.parametrize("cards", [[1, 2, 12], [-3, 500, 7], ["ace", "+4", 5]])
def test_a_dataframes_labels_are_its_cards(cards):
    pd = pytest.importorskip("pandas")
    rows, points = [[1, 2, 3], [2, 0, 1]], {"ace": 11}
    scores = expected_scores(pd.DataFrame(rows, columns=cards), rules=pushluck.Rules(points=points))
    decks = [dict(zip(cards, row, strict=True)) for row in rows]
    assert scores.tolist() == [close(draw_score(deck, points=points)) for deck in decks]


@pytest.mark.parametrize(
    ("columns", "message"),
    [
        (["id", 1], "'id'.*drop it with .drop.columns=.'id'"),
        ([1, "1"], "2 columns for card 1"),
        ([3, 5], "row 1: .*card 5"),
    ],
)
def test_a_doubt_in_a_dataframe_is_named(columns, message):
    pd = pytest.importorskip("pandas")
    with pytest.raises(ValueError, match=message):
        expected_scores(pd.DataFrame([[1, 1], [1, np.nan]], columns=columns))
