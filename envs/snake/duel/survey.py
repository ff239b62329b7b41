"""Who can reach what: two floods that spread a step at a time, over a board whose cells are bits.

A word holds as many whole rows as fit, each followed by a bit that is never free.
"""

from envs.snake.duel.rules import LONGEST_SIDE
from envs.snake.rules import Board, Snake, column_of, row_of, segment
from genomes.jit import Record, array, helper, inline, new, unsigned

WORD_BITS = 62
MOST_WORDS = LONGEST_SIDE + 1  # the one after the last stays empty
NEVER = 1 << 20  # steps to a cell that is out of reach


class Flood(Record):
    room: int  # cells that it reaches
    territory: int  # cells that it reaches first
    to_food: int  # steps, with the coming move as the first
    reached: list[int] = array(int, MOST_WORDS)


class Survey(Record):
    ours: Flood
    theirs: Flood
    words: int
    width: int  # of a row, in bits
    last_row: int  # its first bit in a word
    word_of_row: list[int] = array(int, LONGEST_SIDE)
    start_of_row: list[int] = array(int, LONGEST_SIDE)
    board: list[int] = array(int, MOST_WORDS)
    empty: list[int] = array(int, MOST_WORDS)  # now
    free: list[int] = array(int, MOST_WORDS)  # as the floods spread


def new_survey(board: Board) -> Survey:
    survey, width = new(Survey), board.columns + 1
    rows_in_word = WORD_BITS // width
    survey.words, survey.width, survey.last_row = -(-board.rows // rows_in_word), width, width * (rows_in_word - 1)
    for row in range(board.rows):
        word, place = divmod(row, rows_in_word)
        survey.word_of_row[row], survey.start_of_row[row] = word, place * width
        survey.board[word] |= ((1 << board.columns) - 1) << (place * width)
    return survey


@inline
def _locate(survey: Survey, cell: int) -> tuple[int, int]:
    """Its word, and its bit."""
    row = unsigned(row_of(cell))
    return unsigned(survey.word_of_row[row]), 1 << (survey.start_of_row[row] + column_of(cell))


@inline
def _count(bits: int) -> int:
    count = 0
    while bits:  # the compiler knows this loop, and makes it one instruction
        bits &= bits - 1
        count += 1
    return count


@helper
def note_bodies(survey: Survey, snake: Snake, rival: Snake) -> None:
    """Once for each position, before its surveys."""
    for word in range(survey.words):
        survey.empty[word] = survey.board[word]
    for each in (snake, rival):
        for index in range(each.length):
            word, bit = _locate(survey, segment(each, index))
            survey.empty[word] &= ~bit


@inline
def _release(survey: Survey, snake: Snake, steps: int) -> None:
    if steps <= snake.length:
        word, bit = _locate(survey, segment(snake, snake.length - steps))
        survey.free[word] |= bit


@inline
def _begin(survey: Survey, flood: Flood, cell: int) -> None:
    for word in range(survey.words):
        flood.reached[word] = 0
    word, bit = _locate(survey, cell)
    flood.reached[word] = bit
    survey.free[word] &= ~bit
    flood.room, flood.territory, flood.to_food = 1, 1, NEVER


@inline
def _frontier(survey: Survey, flood: Flood, word: int, before: int) -> int:
    """The word's cells that one more step reaches. `before` is the word before it, as it was before that step."""
    here, after = flood.reached[unsigned(word)], flood.reached[unsigned(word + 1)]
    from_above = (here << survey.width) | (before >> survey.last_row)
    from_below = (here >> survey.width) | (after << survey.last_row)
    return ((here << 1) | (here >> 1) | from_above | from_below) & survey.free[unsigned(word)] & ~here


@inline
def _spread(survey: Survey, we_spread: bool, they_spread: bool) -> tuple[bool, bool]:
    """One step of each flood. Returns whether each has gained a cell."""
    ours, theirs = survey.ours, survey.theirs
    our_room, their_room, our_before, their_before = ours.room, theirs.room, 0, 0
    for word in range(survey.words):
        our_gain = _frontier(survey, ours, word, our_before) if we_spread else 0
        their_gain = _frontier(survey, theirs, word, their_before) if they_spread else 0
        our_before, their_before = ours.reached[word], theirs.reached[word]
        ours.reached[word], theirs.reached[word] = our_before | our_gain, their_before | their_gain
        ours.room += _count(our_gain)
        theirs.room += _count(their_gain)
        ours.territory += _count(our_gain & ~theirs.reached[word])
        theirs.territory += _count(their_gain & ~ours.reached[word])
    return ours.room > our_room, theirs.room > their_room


@helper
def take_survey(survey: Survey, snake: Snake, rival: Snake, cell: int, reply: int, foresight: int) -> None:
    """As `snake` moves to `cell`, and `rival` to `reply`; or anywhere, if that is its head.

    The bodies give way from their tails, for `foresight` steps. A flood that stops is over, since a snake cannot wait.
    """
    for word in range(survey.words):
        survey.free[word] = survey.empty[word]
    _release(survey, snake, 1)
    _release(survey, rival, 1)
    _begin(survey, survey.ours, cell)
    _begin(survey, survey.theirs, reply)
    we_spread, they_spread = True, reply != rival.head or _spread(survey, False, True)[1]
    steps, (word, bit) = 1, _locate(survey, snake.food)
    while we_spread or they_spread:
        for flood in (survey.ours, survey.theirs):
            flood.to_food = min(flood.to_food, steps if flood.reached[word] & bit else NEVER)
        steps += 1
        if steps <= foresight:
            _release(survey, snake, steps)
            _release(survey, rival, steps)
        we_spread, they_spread = _spread(survey, we_spread, they_spread)
