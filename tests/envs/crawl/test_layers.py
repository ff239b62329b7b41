"""The rule checks of the structured baseline, on small made-up positions."""

import logging

import pytest
from crawl_positions import CORRIDOR, E, N, S, W, factory, mind_after, orders, position, robot
from support import compiles_crawl

import evo
from envs.crawl.engine.rules import FACTORY, MINER, SCOUT, WORKER
from envs.crawl.perception.hazards import danger_gap
from envs.crawl.players import mind as options
from envs.crawl.players.thinking import new_mind

pytestmark = compiles_crawl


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
