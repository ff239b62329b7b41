"""What a player knows of the enemy's bank, and of a collision that is near."""

import pytest
from crawl_positions import CORRIDOR, E, S, W, factory, mind_after, orders, position, robot
from support import compiles_crawl

from envs.crawl.engine.rules import FACTORY, MINER
from envs.crawl.kaggle.game import ORDERS
from envs.crawl.perception import contact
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
