"""What a player knows of the enemy's bank, and of a collision that is near."""

import numpy as np
import pytest
from crawl_positions import CORRIDOR, E, N, S, W, factory, mind_after, orders, position, robot
from support import compiles_crawl

import evo
from envs.crawl.engine.rules import FACTORY, MINER
from envs.crawl.kaggle.game import ORDERS
from envs.crawl.networks.layout import NAMES
from envs.crawl.perception import contact, corners
from envs.crawl.players import mind as options

pytestmark = compiles_crawl


class TestCollisions:
    def test_a_gap_in_the_ids_counts_as_an_unseen_robot_until_it_is_seen(self):
        own = {"0-0": factory(), "9-3": robot(MINER, 5, 9, 300)}
        before, after = (
            position(step=step) | {"robots": own | others}
            for step, others in ((10, {}), (11, {"4-2": robot(MINER, 8, 10, 290, owner=1)}))
        )
        assert 300 < mind_after(before).enemy.unseen < 500
        assert mind_after(before, after).enemy.unseen == pytest.approx(0, abs=5)
        assert mind_after(before, after).enemy.bank == 290

    def test_ones_own_builds_are_not_put_down_to_the_enemy(self):
        seen = position(step=10) | {"robots": {"0-0": factory(), "9-2": robot(MINER, 5, 9, 300)}}
        assert mind_after(seen).enemy.unseen == 0

    @pytest.mark.parametrize(
        ("place", "cooldowns", "order", "expected"),
        [
            ((5, 11), {}, "NORTH", contact.RAM),
            ((5, 11), {}, "IDLE", contact.HIT),
            ((5, 11), {"move": 2}, "IDLE", contact.SAFE),  # next turn both can move
            ((6, 11), {"move": 2}, "NORTH", contact.HIT),
            ((6, 11), {}, "NORTH", contact.MEETING),
            ((5, 12), {}, "NORTH", contact.AMBUSH),  # it would sooner jump to where the factory stands
            ((5, 12), {}, "IDLE", contact.HIT),
            ((5, 12), {"jump": 5}, "IDLE", contact.SAFE),
            ((4, 10), {}, "IDLE", contact.SAFE),  # behind the wall
        ],
    )
    def test_the_look_ahead_counts_cooldowns_jumps_and_walls(self, place, cooldowns, order, expected):
        enemy = robot(FACTORY, *place, 1000, owner=1, **cooldowns)
        mind = mind_after(position(factory(), enemy, walls={(5, 10): W}))
        assert contact.contact_after(mind, mind.units[0].robot, ORDERS[order], mind.enemy.factory.robot) == expected

    @pytest.mark.parametrize(
        ("order", "lead"), [("IDLE", -150), ("BUILD_MINER_SOUTH", 150), ("TRANSFER_WEST", 50), ("EAST", 300)]
    )
    def test_the_lead_after_an_order_counts_what_it_builds_gives_and_crushes(self, order, lead):
        mind = mind_after(position(factory(), robot(MINER, 4, 10, 300), robot(MINER, 6, 10, 450, owner=1)))
        assert contact.lead_after(mind, ORDERS[order]) == lead

    def test_a_dodge_waits_to_move_in_step_where_a_step_back_would_be_jumped_on(self):
        walls = CORRIDOR | {(5, 9): E | W | S}
        robots = factory(jump=9), robot(FACTORY, 5, 11, 1000, owner=1, move=2)
        assert orders(*robots, walls=walls, choices=[options.DODGE]) == ["IDLE"]

    def test_a_dodge_passes_the_enemy_when_a_friend_blocks_the_only_other_way(self):
        enemy, choices = robot(FACTORY, 5, 11, 1000, owner=1), (options.DODGE, options.WAIT)
        for cooldown, order in ((0, "SOUTH"), (2, "NORTH")):
            robots = factory(jump=9), robot(MINER, 5, 9, 300, move=cooldown), enemy
            assert orders(*robots, walls=CORRIDOR, choices=choices)[0] == order


def duel(*turns, **details):
    """A position for each pair of rows, one's own factory's and the enemy's, in one column."""
    return [
        position(factory(own, jump=9), robot(FACTORY, 5, other, 1000, owner=1, jump=9), step=step, **details)
        for step, (own, other) in enumerate(turns, 1)
    ]


class TestTemper:
    def test_an_enemy_is_the_bolder_for_each_ram_and_the_meeker_for_each_that_it_passes_up(self):
        first, bold, meek = (mind_after(*duel((10, 11), *then)).temper.boldness for then in ([], [(9, 10)], [(9, 11)]))
        assert meek < 0.5 < first < bold

    def test_an_enemy_that_could_not_ram_shows_nothing(self):
        assert mind_after(*duel((10, 13), (10, 12))).temper.boldness == mind_after(*duel((10, 13))).temper.boldness

    @pytest.mark.parametrize(("then", "escapes"), [((11, 12), 1), ((11, 10), 1), ((10, 12), 0)])
    def test_an_escape_is_a_ram_that_found_the_cell_empty(self, then, escapes):
        assert mind_after(*duel((10, 11), then)).temper.escapes == escapes

    def test_a_robot_that_fades_from_the_estimate_is_not_wholly_forgotten(self):
        robots = {"0-0": factory(), "9-3": robot(MINER, 5, 9, 300)}
        enemy = mind_after(*(position(step=step) | {"robots": robots} for step in range(10, 80))).enemy
        assert enemy.unseen < 200 and 300 < enemy.unseen + enemy.forgotten < 450


class TestCorners:
    DEAD_END = CORRIDOR | {(5, 11): N | E | W}

    @pytest.mark.parametrize(
        ("walls", "jump", "expected"), [(DEAD_END, 9, True), (DEAD_END, 0, False), (CORRIDOR, 9, False)]
    )
    def test_cornered_means_no_step_and_no_jump(self, walls, jump, expected):
        mind = mind_after(position(factory(), robot(FACTORY, 5, 11, 1000, owner=1, jump=jump), walls=walls))
        assert corners.is_cornered(mind, mind.enemy.factory.robot, mind.units[0].robot) == expected

    @pytest.mark.parametrize("seed", range(20))
    def test_the_room_beyond_a_cell_is_the_depth_of_a_plain_search(self, seed):
        rng = np.random.default_rng(seed)
        walls = {(column, row): int(rng.integers(4)) for column in range(20) for row in range(20)}  # north and east
        row = int(rng.choice([1, 10, 18]))
        mind = mind_after(position(factory(row), robot(FACTORY, 6, row, 1000, owner=1), walls=walls))
        edges = {((x, y), (x, y + 1)) for (x, y), sides in walls.items() if not sides & N and y < 19}
        edges |= {((x, y), (x + 1, y)) for (x, y), sides in walls.items() if not sides & E}
        edges |= {(end, start) for start, end in edges}
        for cell in ((5, row + 1), (5, row - 1), (4, row)):
            seen, front, depth = {cell, (5, row), (6, row)}, {cell}, 0
            while depth < options.ROOM and (front := {end for start, end in edges if start in front} - seen):
                seen, depth = seen | front, depth + 1
            assert corners.room_beyond(mind, mind.units[0].robot, mind.enemy.factory.robot, *cell) == depth

    def test_a_player_that_likes_a_trap_sometimes_waits_for_a_cornered_dodger_and_sometimes_rams(self):
        run, chosen = evo.load_run(evo.players.shipped_champions()["crawl:champion"]), set()
        last_networks = [*NAMES["factory foresight"][0], *NAMES["crew foresight"][0]]
        genome = run.champion.copy()
        genome[last_networks.index("trap") - len(last_networks)] = 10
        for energy in range(100, 112):
            agent = evo.load_agent(evo.with_genome(run, genome))
            for step, (own, other) in enumerate([(7, 8), (8, 9), (9, 10), (10, 11)], 1):
                robots = factory(own, energy, jump=9), robot(FACTORY, 5, other, 200, owner=1, jump=9, build=9)
                bank = [robot(MINER, column, 15, 500) for column in range(4)]
                order = agent.act(position(*robots, *bank, step=step, walls=self.DEAD_END), {})["0-0"]
            chosen.add(order)
        assert chosen == {"NORTH", "IDLE"}
