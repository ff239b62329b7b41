"""Networks, films side by side, charts, and notebooks."""

from dataclasses import replace

import nbclient
import nbformat
import numpy as np
import pytest
from PIL import Image
from support import ROOT, compiles_crawl
from toy_games import Nim
from toy_tasks import ENDS, add

import evo
from evo.pictures.diagrams import MOST_LINKS, layouts_of
from evo.players import find_player, play_for
from genomes.policy import Policy


def film_of(player, **options):
    play = play_for([player := find_player(player)], None, options)
    return play.film(player, play.opponents.deal(np.array([1]))[0, 0])


def test_players_side_by_side_each_play_their_own_game(cli):
    players = ["snake:dummy", "snake:tree", "snake:winner"]
    together = np.array(Image.open(evo.watch(*players, seed=4, size=10, out="all.png")))
    for place, player in enumerate(players):
        alone = np.array(Image.open(evo.watch(player, seed=4, size=10, out="one.png")).convert("RGB"))
        assert np.array_equal(together[-len(alone) :, place * 328 :][:, :320], alone)
    assert Image.open(evo.watch(players, size=6, out="all.gif", frames=9)).n_frames > 4
    label, *_, caption = cli("watch", *players[:2], "--size", 6).splitlines()
    assert label.split() == players[:2] and "dead" in caption and "won" in caption


@pytest.mark.parametrize("recurrent", [False, True])
def test_a_diagram_computes_what_its_network_does(recurrent, train):
    """So every link is drawn between the right neurons."""
    network = {"activation": "linear", "scale_inputs": False, "bias": False, "hidden": [3, 2], "recurrent": recurrent}
    run = train(add, ENDS | {"network": network}, backend="threads", generations=1)
    (layout,), policy = layouts_of(run.player()), Policy(run.networks["policy"], run.champion)
    for inputs in np.random.default_rng(0).normal(size=(3, 2)):
        before = policy.neurons
        policy(inputs)
        for column in layout.columns[1:]:
            seen = np.where(np.isin(range(len(before)), column), before, policy.neurons)
            sums = [sum(weight * seen[start] for start, end, weight in layout.links if end == each) for each in column]
            assert policy.neurons[column] == pytest.approx(sums)


def test_a_graph_is_drawn_with_its_bias_and_its_hidden_neurons(train):
    run = train(settings={"algorithm.name": "neat", "algorithm.add_node": 1, "network.recurrent": True})
    player = evo.with_genome(run, run.population["genomes"][-1])
    arrays, (layout,) = run.networks["policy"].arrays(player.genome), layouts_of(player)
    assert sum(map(len, layout.columns[1:-1])) == len(arrays["innovations"]) > 0
    assert len(layout.links) == arrays["enabled"].sum() and "bias" in evo.draw(player, "graph.svg").read_text()
    with pytest.raises(evo.InputError, match="not the genome of a"):
        evo.draw(evo.with_genome(run, -np.ones(len(run.champion))))


def test_inputs_and_outputs_have_their_names(train, cli):
    class Named(Nim):
        input_names = [f"$pile {number}" for number in range(Nim.inputs)]  # noqa: RUF012

    for player, names in (
        ("snake:classic", ["food across", "left"]),
        ("crawl:champion", ["bank lead", "build miner", "scout: "]),
        (train("cartpole", {"population": 8}, generations=1), ["tilt", "push right"]),
        (train(Named, generations=1), ["$pile 0", "output 0"]),
    ):
        picture = evo.draw(player, "network.svg").read_text()
        assert all(name in picture for name in names)
    assert "hand-written" in cli("draw", "snake:tree", fails=True)
    assert "Wrote network.png" in cli("draw", "snake:winner")


def test_a_large_network_shows_its_strongest_part():
    settings = {"task.inputs": 500, "task.outputs": 1, "network.hidden": [300], "network.scale_inputs": False}
    genome = np.zeros(501 * 300 + 301)
    genome[7 * 500 + 444] = 9
    (layout,) = layouts_of(player := evo.with_genome(lambda policy, seed: 0, genome, settings))
    assert layout.links[-1] == (444, 507, 9) and len(layout.links) == MOST_LINKS
    assert layout.omissions == "the strongest 121 of 801 neurons and 400 of 150,300 links"
    assert max(Image.open(evo.draw(player)).size) < 1500


@pytest.mark.parametrize("player", ["snake:classic", "snake:sight", "recurrent"])
def test_the_neurons_shown_are_those_of_the_coming_move(player, train):
    player = train("snake-classic-tuned", {"network.recurrent": True}) if player == "recurrent" else player
    film, unseen, shown = film_of(player), film_of(player), 0
    for _ in range(60):
        neurons, heading, before = film.neurons(), film.game.snake.heading, film.frame().position
        if not film.advance(1) or not unseen.advance(1) or film.game.done:
            break
        assert film.game.snake.head == unseen.game.snake.head
        if neurons is not None and player == "snake:sight":
            assert (heading - neurons[9] + neurons[10]) % 4 == film.game.snake.heading
        elif neurons is not None:
            assert neurons[2:4].tolist() == np.sign(before.food - before.body[0])[::-1].tolist()
        shown += neurons is not None
    assert shown > 5


@pytest.mark.parametrize(
    "player", ["snake:winner", "duel:champion", pytest.param("crawl:champion", marks=compiles_crawl)]
)
def test_a_network_fires_beside_its_game(player, cli):
    with Image.open(evo.watch(player, network=True, out="game.gif", frames=6)) as gif:
        width, corners = Image.open(evo.watch(player, out="end.png")).width, set()
        for frame in range(gif.n_frames):
            gif.seek(frame)
            corners.add(gif.convert("RGB").crop((width + 8, 0, *gif.size)).tobytes())
    assert len(corners) > 2
    assert "|" in cli("watch", player, "--network")


def test_a_functions_frames_and_neurons_stay_in_step(train):
    def count(policy, seed, canvas=None):
        for step in range(4):
            policy([step, 0])
            if canvas:
                canvas.show(f"after {step}")
        return 0

    film = film_of(train(count, ENDS | {"network.scale_inputs": False}, generations=1, backend="threads"))
    film.advance(1)
    assert (film.frame().caption, film.neurons()[0]) == ("after 1", 2)


def test_twenty_runs_each_get_a_curve_of_their_own(train):
    run = train()
    runs = [replace(run, path=run.path.with_stem(f"run {number}")) for number in range(20)]
    lines = evo.chart(runs, metric="score").axes[0].lines
    assert len({(line.get_color(), line.get_linestyle()) for line in lines}) == len(lines) == 20


def test_equal_scores_are_said_to_be_equal(train):
    (axes,) = evo.chart(train(lambda policy, seed: 0.1, ENDS, backend="threads")).axes
    assert [text.get_text() for text in axes.texts] == ["0.1 throughout"] and np.ptp(axes.get_ylim()) > 0.1


def test_a_run_shows_itself_as_text_and_goes_into_pandas(train):
    run = train(out="<b>&.h5")
    assert "&lt;b&gt;&amp;.h5" in run._repr_html_() and "<b>" not in run._repr_html_()
    assert run.to_pandas().set_index("generation").loc[6, "mean_moves"] == run.history["mean_moves"][-1]


def test_the_notebook_runs_and_shows_its_pictures(tmp_path):
    notebook = nbformat.read(ROOT / "docs" / "notebook.ipynb", 4)
    nbclient.execute(notebook, cwd=tmp_path, timeout=300)
    shown = [str(output.get("data", {})) for cell in notebook.cells for output in cell.get("outputs", ())]
    assert sum("image/png" in each for each in shown) == 4 and sum("image/gif" in each for each in shown) == 1
    assert sum("<table" in each for each in shown) == 2
