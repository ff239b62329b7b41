"""The rule checks of the structured baseline, on small made-up positions."""

import logging

import pytest
from support import compiles_crawl

import evo
from envs.crawl.engine.rules import FACTORY, MINER, SCOUT, WORKER
from envs.crawl.kaggle.game import ORDERS
from envs.crawl.perception import contact
from envs.crawl.perception.hazards import danger_gap
from envs.crawl.players import mind as options
from envs.crawl.players.thinking import new_mind

pytestmark = compiles_crawl

N, E, S, W = 1, 2, 4, 8
CORRIDOR = {(5, row): E | W for row in range(20)}


def robot(kind, column, row, energy, *, owner=0, move=0, jump=0, build=0):
    return [kind, column, row, energy, owner, move, jump, build]


def factory(row=10, energy=1000, **cooldowns):
    return robot(FACTORY, 5, row, energy, **cooldowns)


def position(*robots, walls=None, step=1, crystals=(), nodes=(), mines=None):
    """An open board, all discovered, with walls given from one side only. A wall of -1 is an undiscovered cell."""
    return {
        **{"player": 0, "step": step, "southBound": 0, "northBound": 19, "mines": mines or {}},
        "walls": [(walls or {}).get((column, row), 0) for row in range(20) for column in range(20)],
        "robots": {f"0-{serial}": each for serial, each in enumerate(robots)},
        "crystals": {f"{column},{row}": 30 for column, row in crystals},
        "miningNodes": {f"{column},{row}": 1 for column, row in nodes},
    }


def orders(*robots, player="crawl:baseline,scouts=0", choices=None, **details):
    """`choices` replaces the strategy with an option for each robot."""
    agent = evo.load_agent(player)
    if choices:
        agent.strategy = lambda mind, index: choices[index]
    return list(agent.act(position(*robots, **details), {}).values())


def mind_after(*positions):
    agent = evo.load_agent("crawl:baseline")
    for each in positions:
        agent.act(each, {})
    return agent.minds[0]


class TestFactorySurvival:
    @pytest.mark.parametrize(("cooldown", "order"), [(0, "NORTH"), (1, "NORTH"), (2, "IDLE")])
    def test_a_cooldown_of_one_is_ready(self, cooldown, order):
        assert orders(factory(move=cooldown)) == [order]

    def test_upkeep_comes_before_the_action(self):
        assert orders(factory(energy=1)) == ["IDLE"]

    def test_a_wall_seen_only_from_its_far_side_blocks(self):
        assert orders(factory(), walls={(5, 11): S})[0] in ("EAST", "WEST")

    def test_spare_margin_buys_a_scout_and_pressure_does_not(self):
        assert orders(factory(move=2), player="crawl:baseline")[0].startswith("BUILD_SCOUT")
        assert orders(factory(row=2, move=2), player="crawl:baseline") == ["IDLE"]

    def test_a_crystal_is_a_detour_only_with_margin_to_spare(self):
        assert orders(factory(), crystals=[(6, 10)]) == ["EAST"]
        assert orders(factory(row=2), crystals=[(6, 2)]) == ["NORTH"]

    def test_it_jumps_out_of_a_dead_end_but_never_off_the_board(self):
        assert orders(factory(row=2), walls={(5, 2): N | E | S | W}) == ["JUMP_NORTH"]
        assert orders(factory(row=18), walls={(5, 18): N | E | S | W}) != ["JUMP_NORTH"]
        assert orders(factory(row=19)) == ["IDLE"]

    def test_the_danger_gap_widens_with_the_ramp(self):
        assert [danger_gap(new_mind({}).rules, step) for step in (0, 225, 450, 500)] == [3, 5, 8, 8]


class TestWorkerJobs:
    def test_a_blocked_factory_in_danger_builds_a_worker(self):
        walls = {(column, 2): N for column in range(20)}
        assert orders(factory(row=2, jump=1000), walls=walls)[0].startswith("BUILD_WORKER")

    def test_the_worker_opens_the_wall_ahead_while_the_factory_waits(self):
        assert orders(factory(row=2), robot(WORKER, 5, 3, 300), walls={(5, 3): N}) == ["IDLE", "REMOVE_NORTH"]

    def test_the_vanguard_and_the_factory_advance_together(self):
        assert orders(factory(row=2), robot(WORKER, 5, 3, 300)) == ["NORTH", "NORTH"]

    def test_the_vanguard_stays_within_reach(self):
        assert orders(factory(row=2), robot(WORKER, 5, 4, 300))[1] == "IDLE"

    def test_a_worker_short_of_a_wall_is_refuelled_only_if_the_factory_can_spare_it(self):
        worker = robot(WORKER, 5, 3, 100)
        assert orders(factory(row=2), worker, walls={(5, 3): N}) == ["TRANSFER_NORTH", "IDLE"]
        assert "TRANSFER_NORTH" not in orders(factory(row=2, energy=210), worker, walls={(5, 3): N})


class TestScoutEconomy:
    def test_one_scout_is_enough_and_a_spent_one_is_replaced(self):
        assert orders(factory(move=2), robot(SCOUT, 1, 15, 40), player="crawl:baseline")[0] == "IDLE"
        assert orders(factory(move=2), robot(SCOUT, 1, 15, 0), player="crawl:baseline")[0].startswith("BUILD_SCOUT")

    @pytest.mark.parametrize(
        ("energy", "crystal", "order"), [(40, 16, "EAST"), (75, 11, "EAST"), (75, 16, "WEST"), (95, 11, "WEST")]
    )
    def test_it_returns_when_loaded_with_no_crystal_near_and_always_when_full(self, energy, crystal, order):
        lane = {(column, 10): N | S for column in range(6, 20)} | {(column, 10): N | S for column in range(5)}
        lane[5, 10] = N | S
        agent, seen = (
            evo.load_agent("crawl:baseline"),
            position(factory(jump=9), robot(SCOUT, 8, 10, energy), walls=lane),
        )
        seen["crystals"] = {f"{crystal},10": 30}
        assert agent.act(seen, {})["0-1"] == order

    def test_a_target_is_kept_against_one_that_is_barely_better(self):
        agent, others = evo.load_agent("crawl:baseline"), (factory(row=19), robot(SCOUT, 12, 10, 40))
        assert agent.act(position(*others, crystals=[(16, 10)]), {})["0-1"] == "EAST"
        assert agent.act(position(*others, crystals=[(16, 10), (9, 10)], step=30), {})["0-1"] == "EAST"
        assert orders(*others, crystals=[(16, 10), (9, 10)], step=30)[1] == "WEST"


class TestTransfers:
    def test_a_full_scout_unloads_beside_the_factory_but_not_in_its_way(self):
        assert orders(factory(), robot(SCOUT, 6, 10, 95)) == ["NORTH", "TRANSFER_WEST"]
        first, second = orders(factory(), robot(SCOUT, 5, 11, 95))
        assert first == "NORTH" and second in ("EAST", "WEST", "SOUTH", "NORTH")

    def test_a_soft_return_waits_out_a_build_that_is_already_planned(self):
        scout = robot(SCOUT, 6, 10, 75)
        assert orders(factory(move=2), scout, player="crawl:baseline,scouts=1") == ["IDLE", "TRANSFER_WEST"]
        assert orders(factory(move=2), scout, player="crawl:baseline,scouts=2") == ["BUILD_SCOUT_NORTH", "IDLE"]


class TestMineEconomy:
    def test_the_baseline_mines_only_when_asked_to(self):
        assert orders(factory(), nodes=[(6, 10)]) == ["NORTH"]
        assert orders(factory(), nodes=[(6, 10)], player="crawl:baseline,miners=1") == ["BUILD_MINER_EAST"]

    def test_the_factory_steps_onto_the_mine_as_the_miner_transforms(self):
        miner = robot(MINER, 6, 10, 300, move=2)
        assert orders(factory(), miner, nodes=[(6, 10)], player="crawl:farmer") == ["EAST", "TRANSFORM"]

    def test_a_node_that_the_scroll_will_soon_take_is_left(self):
        assert orders(factory(row=4), nodes=[(5, 3)], player="crawl:farmer") == ["NORTH"]

    def test_a_distant_mine_is_valued_with_its_growth_on_the_way(self):
        goal = mind_after(position(factory(jump=1000), mines={"5,15": [100, 1000, 0, 50]})).menus[0].goals[options.MINE]
        assert (goal.turns, goal.energy) == (10, 600)

    def test_a_mine_out_of_reach_is_no_target(self):
        seen = position(factory(jump=1000), walls=CORRIDOR, mines={"8,10": [900, 1000, 0, 50]})
        assert not options.offers(mind_after(seen).menus[0], options.MINE)


class TestMemory:
    FOG = dict.fromkeys(((column, row) for column in range(10, 20) for row in range(20)), -1)

    def test_a_mirrored_wall_is_a_guess_that_an_observation_overrides(self):
        guessed = position(factory(), walls=self.FOG | {(3, 10): N})
        assert not mind_after(guessed).rows[10].open_north >> 16 & 1
        assert mind_after(guessed, position(factory(), walls={(3, 10): N}, step=2)).rows[10].open_north >> 16 & 1

    def test_a_node_is_remembered_out_of_sight_with_its_mirror_image(self):
        mind = mind_after(position(factory(), nodes=[(6, 10)]), position(factory(row=18), step=2))
        assert mind.rows[10].nodes == 1 << 6 | 1 << 13

    def test_an_enemy_that_leaves_sight_still_counts_in_its_bank(self):
        mind = mind_after(position(factory(), robot(MINER, 9, 10, 300, owner=1)), position(factory(), step=11))
        assert mind.enemy.bank == 290


class TestShield:
    def test_a_friend_in_a_corridor_makes_way_by_swapping(self):
        choices = (options.WALK, options.WAIT)
        assert orders(factory(), robot(MINER, 5, 11, 300), walls=CORRIDOR, choices=choices) == ["NORTH", "SOUTH"]

    def test_the_factory_waits_for_a_friend_on_cooldown_and_clears_a_spent_one(self):
        choices = (options.WALK, options.WAIT)
        assert orders(factory(), robot(MINER, 5, 11, 300, move=2), walls=CORRIDOR, choices=choices)[0] == "IDLE"
        assert orders(factory(), robot(SCOUT, 5, 11, 0), walls=CORRIDOR, choices=choices)[0] == "NORTH"

    def test_two_friends_never_take_one_cell(self):
        scouts, choices = (robot(SCOUT, 6, 12, 40), robot(SCOUT, 8, 12, 40)), (options.WAIT, *[options.CRYSTAL] * 2)
        assert orders(factory(), *scouts, crystals=[(7, 12)], choices=choices) == ["IDLE", "EAST", "IDLE"]

    def test_only_a_chase_rams_the_other_factory(self):
        enemy = robot(FACTORY, 5, 11, 1000, owner=1)
        assert orders(factory(), enemy, walls=CORRIDOR, choices=[options.WALK]) == ["IDLE"]
        assert orders(factory(), enemy, walls=CORRIDOR, choices=[options.CHASE]) == ["NORTH"]

    @pytest.mark.parametrize("option", [options.BUILD_MINER, options.PLOUGH, 99, -1])
    def test_an_option_that_is_not_offered_becomes_idle(self, option):
        assert orders(factory(build=5), choices=[option]) == ["IDLE"]


class TestEntry:
    def test_only_own_robots_get_orders(self):
        assert list(evo.load_agent("crawl:hunter")(position(factory(), robot(SCOUT, 6, 10, 9, owner=1)), {})) == ["0-0"]

    def test_past_the_deadline_the_factory_still_moves_and_the_rest_stand(self):
        seen = position(factory(), robot(SCOUT, 8, 10, 40))
        assert evo.load_agent("crawl:baseline")(seen, {"actTimeout": 0}) == {"0-0": "NORTH", "0-1": "IDLE"}

    @pytest.mark.parametrize("damage", [{"robots": {"0-0": factory(row=9000)}}, {"walls": []}, {"southBound": -4}])
    def test_a_broken_observation_gets_a_safe_answer_and_a_log(self, damage, caplog):
        agent = evo.load_agent("crawl:baseline")
        with caplog.at_level(logging.ERROR):
            assert agent(position(factory()) | damage, {}) == {}
        assert "InputError" in caplog.text
        assert agent(position(factory(), step=2), {}) == {"0-0": "NORTH"}


class TestRoutines:
    @pytest.mark.parametrize(
        ("option", "order"),
        [(options.CLIMB, "TRANSFER_EAST"), (options.ESCORT, "TRANSFER_EAST"), (options.ADVANCE, "NORTH")],
    )
    def test_only_a_routine_turns_aside_to_refuel_a_worker(self, option, order):
        assert orders(factory(), robot(WORKER, 6, 10, 100), choices=(option, options.WAIT))[0] == order

    @pytest.mark.parametrize(("column", "order"), [(8, "WEST"), (6, "TRANSFER_WEST")])
    def test_a_delivery_goes_to_the_factory_and_then_unloads(self, column, order):
        assert orders(factory(), robot(MINER, column, 10, 400), choices=(options.WAIT, options.DELIVER))[1] == order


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
