"""What a network sees of one candidate move. docs/duel.md lists each input; change one, and raise `VERSION`."""

from envs.snake.duel.rules import open_moves
from envs.snake.duel.survey import NEVER, Survey, take_survey
from envs.snake.rules import Snake, column_of, is_safe, offset, row_of
from envs.snake.streets import manhattan
from genomes.jit import helper, inline, lowest_bit, numbered

VERSION = 1
DUEL_INPUTS = numbered(
    *("least_territory_lead", "most_territory_lead", "least_territory", "rivals_most_territory"),
    *("may_be_trapped", "is_trapped", "rival_may_be_trapped", "rival_is_trapped"),
    *("food_nearness", "food_lead", "is_first_to_food", "is_level_to_food", "eats"),
    *("may_lose_head_on", "may_win_head_on", "rival_nearness", "exits", "uncontested_exits", "rival_exits"),
    *("off_centre", "is_by_wall", "lead", "is_longer", "length"),
)


@inline
def _within_one(value: float) -> float:
    return max(-1.0, min(1.0, value))


@inline
def _sense_race(ours: int, theirs: int, inputs: list[float]) -> None:
    """From each snake's steps to the food."""
    inputs[DUEL_INPUTS.food_nearness] = max(0.0, 2.0 - ours / 6.0)
    inputs[DUEL_INPUTS.food_lead] = _within_one((theirs - ours) / 4.0)
    inputs[DUEL_INPUTS.is_first_to_food] = ours < theirs
    inputs[DUEL_INPUTS.is_level_to_food] = ours == theirs
    inputs[DUEL_INPUTS.eats] = ours == 1


@inline
def _sense_replies(snake: Snake, rival: Snake, survey: Survey, cell: int, replies: int, inputs: list[float]) -> None:
    """The best and the worst that the rival's next move can bring."""
    ours, theirs, cells = survey.ours, survey.theirs, snake.rows * snake.columns
    least_lead = least_territory = least_room = rivals_least_room = rivals_steps = NEVER
    most_lead = rivals_territory = most_room = rivals_most_room = steps = -NEVER
    while True:
        take_survey(survey, snake, rival, cell, rival.head + (offset(lowest_bit(replies)) if replies else 0), NEVER)
        lead = ours.territory - theirs.territory
        least_lead, most_lead = min(least_lead, lead), max(most_lead, lead)
        least_territory = min(least_territory, ours.territory)
        rivals_territory = max(rivals_territory, theirs.territory)
        least_room, most_room = min(least_room, ours.room), max(most_room, ours.room)
        rivals_least_room, rivals_most_room = min(rivals_least_room, theirs.room), max(rivals_most_room, theirs.room)
        steps, rivals_steps = max(steps, ours.to_food), min(rivals_steps, theirs.to_food)
        replies &= replies - 1
        if not replies:
            break
    inputs[DUEL_INPUTS.least_territory_lead] = 2.0 * least_lead / cells
    inputs[DUEL_INPUTS.most_territory_lead] = 2.0 * most_lead / cells
    inputs[DUEL_INPUTS.least_territory] = min(1.0, least_territory / 12.0)
    inputs[DUEL_INPUTS.rivals_most_territory] = min(1.0, rivals_territory / 12.0)
    inputs[DUEL_INPUTS.may_be_trapped] = 2.0 * (least_room <= snake.length)
    inputs[DUEL_INPUTS.is_trapped] = 2.0 * (most_room <= snake.length)
    inputs[DUEL_INPUTS.rival_may_be_trapped] = rivals_least_room <= rival.length
    inputs[DUEL_INPUTS.rival_is_trapped] = rivals_most_room <= rival.length
    _sense_race(steps, rivals_steps, inputs)


@helper
def sense_duel(snake: Snake, rival: Snake, survey: Survey, cell: int, inputs: list[float]) -> None:
    distance, replies = manhattan(cell, rival.head), open_moves(rival, snake)
    exits = uncontested = rivals_exits = 0
    for direction in range(4):
        replies &= ~(int(rival.head + offset(direction) == cell) << direction)  # a collision has inputs of its own
        rivals_exits += (replies >> direction) & 1
        onward = cell + offset(direction)
        is_exit = is_safe(snake, onward) & is_safe(rival, onward)
        exits += int(is_exit)
        uncontested += int(is_exit & (manhattan(onward, rival.head) > 2 or snake.length > rival.length))
    _sense_replies(snake, rival, survey, cell, replies, inputs)
    inputs[DUEL_INPUTS.may_lose_head_on] = 3.0 * (distance == 1 and snake.length <= rival.length)
    inputs[DUEL_INPUTS.may_win_head_on] = distance == 1 and snake.length > rival.length
    inputs[DUEL_INPUTS.rival_nearness] = 4.0 / (3.0 + distance)
    inputs[DUEL_INPUTS.exits] = exits / 2.0 - 1.0
    inputs[DUEL_INPUTS.uncontested_exits] = min(uncontested, 2) - 2.0
    inputs[DUEL_INPUTS.rival_exits] = rivals_exits / 2.0 - 1.0
    down = abs(2.0 * row_of(cell) / (snake.rows - 1) - 1.0)
    across = abs(2.0 * column_of(cell) / (snake.columns - 1) - 1.0)
    inputs[DUEL_INPUTS.off_centre] = down + across - 1.0
    inputs[DUEL_INPUTS.is_by_wall] = max(down, across) == 1.0
    inputs[DUEL_INPUTS.lead] = _within_one((snake.length - rival.length) / 5.0)
    inputs[DUEL_INPUTS.is_longer] = _within_one(snake.length - rival.length)
    inputs[DUEL_INPUTS.length] = 4.0 * (snake.length + rival.length) / (snake.rows * snake.columns) - 1.0
