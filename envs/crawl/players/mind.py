"""One player's state: its view, what it remembers, and what it is planning."""

from envs.crawl.engine.rules import MAX_ROBOTS, MAX_ROWS, MAX_SIZE, Robot, Rules
from envs.crawl.engine.view import View
from genomes.jit import Record, array, inline

OPTIONS = (
    *("wait", "climb", "advance", "walk", "escort", "follow", "explore", "crystal", "node", "mine", "search", "chase"),
    *("crush", "evade", "dodge", "transfer", "deliver", "plough", "harvest"),
    *("build scout", "build worker", "build miner"),
)
WAIT, CLIMB, ADVANCE, WALK, ESCORT, FOLLOW, EXPLORE, CRYSTAL, NODE, MINE, SEARCH, CHASE = range(12)
CRUSH, EVADE, DODGE, GIVE, DELIVER, PLOUGH, HARVEST, BUILD_SCOUT, BUILD_WORKER, BUILD_MINER = range(12, len(OPTIONS))
ROUTINES = 1 << CLIMB | 1 << ESCORT | 1 << DELIVER | 1 << HARVEST  # options that stand for one of several plain ones
MAX_TICKS = 24  # how many moves ahead a route is searched
RESOLVE_TURNS = 8  # how long a robot keeps to a choice
ROOM = 4  # how many moves ahead a factory in flight looks for a dead end
LONG_AGO = -1000


class Terrain(Record):
    """One row."""

    discovered: int  # this and `walls` are as last observed
    walls: list[int] = array(int, 4)
    charted: int  # discovered, or guessed from the mirror half
    open_north: int  # edges with no wall known or guessed
    open_east: int
    visible: int
    inspected: int  # ever visible since the row arrived
    swept: int  # visible since the search for the enemy last began
    nodes: int
    crystals: int
    friends: int
    reserved: int  # where friends will stand after this turn


class Unit(Record):
    robot: Robot
    option: int
    target_column: int
    target_row: int
    route: int  # the orders that lead to the target, four bits each, the next one lowest
    rethink_step: int
    stalled: int  # turns in a row on which the shield held it back
    intent: int
    order: int
    settled: bool


class Sighting(Record):
    robot: Robot
    step: int


class Temper(Record):
    """How the enemy factory behaves at close quarters."""

    boldness: float  # the chance that it rams when it can
    escapes: int  # how often it has got away from a ram
    step: int  # when the rest was noted
    own: Robot
    enemy: Robot
    could_ram: bool


class Enemy(Record):
    factory: Sighting
    guess_column: int  # where to look for it
    guess_row: int
    clue_step: int  # when it last showed which half it is on
    bank: int  # the energy believed to be in its other robots: its side of a collision's tiebreak
    unseen: float  # and in those that it is known to have built, and that nobody has seen
    forgotten: float  # what has faded from that, and might yet be there
    serials: int  # how many robots both sides had built, as far as is known
    counted_step: int  # when the last of those was built
    count: int
    units: list[Sighting] = array(Sighting, MAX_ROBOTS)


class Flood(Record):
    """Every cell that a robot can reach, by jumps used (0 or 1) and moves made."""

    column: int
    row: int
    south: int
    height: int
    ticks: int
    first_jump: int  # the first tick that may be a jump
    # Rows here count from the south bound, with two empty rows at each end.
    open_north: list[int] = array(int, MAX_SIZE + 4)
    open_east: list[int] = array(int, MAX_SIZE + 4)
    last_tick: list[int] = array(int, MAX_SIZE + 4)  # before the scroll takes the row
    passable: list[list[int]] = array(int, 2, MAX_SIZE + 4)  # on odd and even ticks
    reach: list[list[list[int]]] = array(int, 2, MAX_TICKS + 1, MAX_SIZE + 4)


class Goal(Record):
    column: int
    row: int
    ticks: int
    jumps: int
    turns: int  # until arrival
    life: int  # turns from arrival until the scroll takes the cell
    energy: int  # to be gained, destroyed or given
    order: int  # to be given on arrival
    score: float  # among the goals of one option


class Menu(Record):
    """The options open to one robot, each with its best goal."""

    offered: int
    routed: int  # the options that come from the flood
    step: int
    version: int
    steps: list[int] = array(int, len(OPTIONS))  # of each routine: the plain option that it stands for just now
    prospects: list[float] = array(float, len(OPTIONS))  # what a network makes of each plain option
    goals: list[Goal] = array(Goal, len(OPTIONS))
    flood: Flood


class Mind(Record):
    rules: Rules
    now: View
    north: int  # the last row charted
    version: int  # rises whenever the map changes
    count: int
    census: list[int] = array(int, 4)  # robots that can still act, by kind
    bank: int  # the energy in robots other than the factory
    show: float  # how many robots an enemy that counts the ids would suspect it of having
    planned_build: int  # the ledger: the kind that the factory builds this turn (0 for none), and the cell it claims
    planned_job: int  # the option that the new robot starts with
    claimed_column: int
    claimed_row: int
    vetoes: int  # orders that the shield turned into IDLE
    sacrifices: int  # friends that the factory crushed on purpose
    enemy: Enemy
    temper: Temper
    menus: list[Menu] = array(Menu, 2)  # the factory keeps its own; the others take turns with the second
    scratch: Flood
    nearby: list[int] = array(int, 2 * ROOM + 2)  # rows, for a search too small to need a flood
    units: list[Unit] = array(Unit, MAX_ROBOTS)  # in order of creation, so the factory is first
    rows: list[Terrain] = array(Terrain, MAX_ROWS)


@inline
def factory_of(mind: Mind) -> Robot:
    return mind.units[0].robot


@inline
def menu_of(mind: Mind, index: int) -> Menu:
    return mind.menus[min(index, 1)]


@inline
def offers(menu: Menu, option: int) -> bool:
    return menu.offered >> option & 1 != 0


@inline
def is_near(menu: Menu, option: int, ticks: int) -> bool:
    return offers(menu, option) and menu.goals[option].ticks <= ticks


@inline
def plain(menu: Menu, option: int) -> int:
    return menu.steps[option] if (ROUTINES >> option) & 1 else option
