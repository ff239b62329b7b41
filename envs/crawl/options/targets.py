"""Options that lead somewhere. Each keeps the best of its possible goals, and leans to last turn's."""

from envs.crawl.engine.rules import FACTORY, IDLE, MINER, TRANSFORM, WORKER, crushes, has, spawn_order
from envs.crawl.options.routes import (
    NEVER,
    arrival,
    farthest_row,
    first_arrival,
    nearest_column,
    nearest_reached,
    reached,
)
from envs.crawl.perception.enemy import is_enemy_visible
from envs.crawl.perception.hazards import (
    can_top_up,
    is_open,
    life_of,
    neighbour,
    spendable,
    turns_left,
    turns_to_wait,
)
from envs.crawl.players.mind import (
    ADVANCE,
    CHASE,
    CRUSH,
    CRYSTAL,
    EXPLORE,
    FOLLOW,
    MINE,
    NODE,
    SEARCH,
    WALK,
    Menu,
    Mind,
    Unit,
    factory_of,
    offers,
)
from genomes.jit import helper, inline, lowest_bit

JUMP_PRICE = 3  # ticks that a jump must save
STICKINESS = 3.0  # turns
LEAST_LIFE = 8  # turns; nothing nearer the scroll than this is worth fetching
MINE_HORIZON, MINE_PATIENCE = 120, 0.35  # a turn of a mine's life, up to the horizon, is worth this much travel


@helper
def _place(mind: Mind, unit: Unit, menu: Menu, option: int, column: int, row: int, ticks: int, jumps: int) -> None:
    goal = menu.goals[option]
    goal.column, goal.row, goal.ticks, goal.jumps, goal.energy, goal.order = column, row, ticks, jumps, 0, IDLE
    goal.turns = ticks * mind.rules.period[unit.robot.kind] + turns_to_wait(unit.robot.move_cooldown) * (ticks > 0)
    goal.life = life_of(mind, row) - goal.turns
    menu.offered |= 1 << option


@helper
def _consider(mind: Mind, unit: Unit, menu: Menu, option: int, column: int, row: int, worth: float) -> bool:
    """Makes a cell the option's goal if its worth, less the turns to get there, is the best so far."""
    ticks, jumps = arrival(menu.flood, 1 << column, row, 0 if option == CHASE else JUMP_PRICE)
    period = mind.rules.period[unit.robot.kind]
    if ticks == NEVER or (option != CHASE and option != FOLLOW and life_of(mind, row) - ticks * period < LEAST_LIFE):
        return False
    score = worth - (ticks + jumps * JUMP_PRICE) * period
    score += STICKINESS * (unit.option == option and unit.target_column == column and unit.target_row == row)
    if offers(menu, option) and score <= menu.goals[option].score:
        return False
    _place(mind, unit, menu, option, column, row, ticks, jumps)
    menu.goals[option].score = score
    return True


@helper
def _head_for(mind: Mind, unit: Unit, menu: Menu, option: int, column: int, row: int) -> None:
    """A goal that may lie beyond the search: the nearest cell reached stands in for it."""
    column, row = nearest_reached(menu.flood, column, row)
    ticks, jumps = arrival(menu.flood, 1 << column, row, JUMP_PRICE)
    if 0 < ticks < NEVER:
        _place(mind, unit, menu, option, column, row, ticks, jumps)


@helper
def _go_to_row(mind: Mind, unit: Unit, menu: Menu, option: int, row: int, jumps: int, ticks: int) -> None:
    column = nearest_column(reached(menu.flood, jumps, ticks, row), unit.robot.column)
    _place(mind, unit, menu, option, column, row, ticks, jumps)


@helper
def offer_north(mind: Mind, unit: Unit, menu: Menu) -> None:
    """The quickest way to the farthest row: on foot (WALK), and with a jump if it gains enough (ADVANCE)."""
    flood, everywhere = menu.flood, mind.rules.whole_row
    on_foot, jumping = farthest_row(flood, 0), farthest_row(flood, 1)
    if on_foot > unit.robot.row:
        _go_to_row(mind, unit, menu, WALK, on_foot, 0, first_arrival(flood, 0, everywhere, on_foot, NEVER))
    row = max(on_foot, jumping)
    if row < 0:  # no way outruns the scroll as far as the search sees, so live as long as possible
        for tick in range(flood.ticks - 1, 0, -1):
            for number in range(flood.south + flood.height - 1, unit.robot.row, -1):
                if row < 0 and reached(flood, 0, tick, number) | reached(flood, 1, tick, number):
                    row = number
    if row > unit.robot.row:
        ticks, jumps = arrival(flood, everywhere, row, 1)
        _go_to_row(mind, unit, menu, ADVANCE, row, jumps, ticks)


@helper
def offer_frontier(mind: Mind, unit: Unit, menu: Menu) -> None:
    """The nearest uncharted cell on foot, with a lean to the north."""
    for row in range(max(mind.now.south, unit.robot.row - 2), mind.now.north + 1):
        fog = reached(menu.flood, 0, menu.flood.ticks, row) & ~mind.rows[row].charted
        if fog:
            ticks = first_arrival(menu.flood, 0, fog, row, NEVER)
            score = 0.5 * row - ticks
            if not offers(menu, EXPLORE) or score > menu.goals[EXPLORE].score:
                _place(mind, unit, menu, EXPLORE, lowest_bit(reached(menu.flood, 0, ticks, row) & fog), row, ticks, 0)
                menu.goals[EXPLORE].score = score


@helper
def offer_crystals(mind: Mind, unit: Unit, menu: Menu) -> None:
    for row in range(mind.now.south, mind.now.north + 1):
        crystals = mind.rows[row].crystals & reached(menu.flood, 0, menu.flood.ticks, row)
        while crystals:
            _consider(mind, unit, menu, CRYSTAL, lowest_bit(crystals), row, float(row))
            crystals &= crystals - 1


@inline
def _site_worth(mind: Mind, row: int) -> float:
    return MINE_PATIENCE * min(life_of(mind, row), turns_left(mind), MINE_HORIZON)


@helper
def _offer_node(mind: Mind, unit: Unit, menu: Menu, column: int, row: int) -> None:
    """A miner goes onto the node; a factory goes beside it, and builds a miner there."""
    if unit.robot.kind == MINER:
        if _consider(mind, unit, menu, NODE, column, row, _site_worth(mind, row)):
            menu.goals[NODE].order = TRANSFORM
    elif not has(mind.rows[row].friends, column) or (unit.robot.column == column and unit.robot.row == row):
        for direction in range(4):
            beside_column, beside_row = neighbour(column, row, direction)
            if is_open(mind, column, row, direction) and _consider(
                mind, unit, menu, NODE, beside_column, beside_row, _site_worth(mind, row)
            ):
                menu.goals[NODE].order = spawn_order(MINER, direction ^ 2)
                menu.goals[NODE].life = min(menu.goals[NODE].life, life_of(mind, row) - menu.goals[NODE].turns)


@helper
def offer_nodes(mind: Mind, unit: Unit, menu: Menu) -> None:
    rules, flood = mind.rules, menu.flood
    price = rules.transform_cost if unit.robot.kind == MINER else rules.cost[MINER] + 3 * rules.upkeep
    if spendable(mind, unit.robot) < price or rules.cost[MINER] - rules.upkeep < rules.transform_cost:
        return
    for row in range(mind.now.south, mind.now.north + 1):
        nodes = mind.rows[row].nodes & (reached(flood, 0, flood.ticks, row) | reached(flood, 1, flood.ticks, row))
        while nodes:
            _offer_node(mind, unit, menu, lowest_bit(nodes), row)
            nodes &= nodes - 1


@helper
def _offer_mine(mind: Mind, unit: Unit, menu: Menu, column: int, row: int, energy: int) -> None:
    rules, goal = mind.rules, menu.goals[MINE]
    is_underfoot = unit.robot.column == column and unit.robot.row == row
    if not is_underfoot and _consider(
        mind, unit, menu, MINE, column, row, energy / rules.mine_rate + _site_worth(mind, row)
    ):
        goal.energy = min(energy + goal.turns * rules.mine_rate, rules.mine_capacity)  # it fills on the way


@helper
def offer_mines(mind: Mind, unit: Unit, menu: Menu) -> None:
    """One's own mines. For the factory a miner on a node counts: it can step in as the miner transforms."""
    for index in range(mind.now.mine_count):
        mine = mind.now.mines[index]
        if mine.owner == mind.now.player:
            _offer_mine(mind, unit, menu, mine.column, mine.row, mine.energy)
    for index in range(1, mind.count if unit.robot.kind == FACTORY else 0):
        miner = mind.units[index].robot
        energy = spendable(mind, miner) - mind.rules.transform_cost
        if miner.kind == MINER and energy >= 0 and has(mind.rows[miner.row].nodes, miner.column):
            _offer_mine(mind, unit, menu, miner.column, miner.row, energy)


@helper
def offer_enemies(mind: Mind, unit: Unit, menu: Menu) -> None:
    enemy, kind = mind.enemy, unit.robot.kind
    if kind == FACTORY and is_enemy_visible(mind):
        _consider(mind, unit, menu, CHASE, enemy.factory.robot.column, enemy.factory.robot.row, 0.0)
    else:
        _head_for(mind, unit, menu, SEARCH, enemy.guess_column, enemy.guess_row)
    for index in range(mind.now.robot_count):
        prey = mind.now.robots[index]
        is_prey = prey.owner != mind.now.player and prey.energy > 0 and not crushes(prey.kind, kind)
        if is_prey and _consider(mind, unit, menu, CRUSH, prey.column, prey.row, prey.energy / 50):
            menu.goals[CRUSH].energy = prey.energy


@helper
def offer_way_home(mind: Mind, unit: Unit, menu: Menu) -> None:
    """A cell from which energy can be handed to the factory."""
    factory = factory_of(mind)
    for direction in range(4):
        if is_open(mind, factory.column, factory.row, direction):
            column, row = neighbour(factory.column, factory.row, direction)
            _consider(mind, unit, menu, FOLLOW, column, row, 0.0)
    if not offers(menu, FOLLOW):
        _head_for(mind, unit, menu, FOLLOW, factory.column, factory.row)


@helper
def offer_convoy(mind: Mind, unit: Unit, menu: Menu) -> None:
    """The factory's way to a worker that is ahead of it, and able to go on ploughing."""
    rules = mind.rules
    for index in range(1, mind.count):
        worker = mind.units[index].robot
        if worker.kind == WORKER and worker.row >= unit.robot.row and spendable(mind, worker) > 0:
            is_clear = has(mind.rows[worker.row].open_north, worker.column)
            is_funded = spendable(mind, worker) >= rules.wall_remove_cost or can_top_up(mind, worker)
            if is_clear or is_funded:
                _consider(mind, unit, menu, FOLLOW, worker.column, worker.row, float(worker.row))
