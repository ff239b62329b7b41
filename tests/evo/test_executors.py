import os
import signal
import subprocess
import sys
import threading
from contextlib import contextmanager
from pathlib import Path

import distributed
import psutil
import pytest
import toy_tasks
from deap import cma
from support import EVO, ROOT, assert_same_run, run_evo, wait_until
from toy_games import Kitchen
from toy_tasks import ENDS

import evo
from evo.executors import open_executor

TOY = ENDS | {"population": 10}
WITH_TOYS = os.environ | {"PYTHONPATH": str(ROOT / "tests" / "helpers")}


def trouble_at(generation, kind):
    return lambda figures: figures["generation"] == generation and not Path("trouble").write_text(kind)


@pytest.mark.parametrize("backend", ["fork", "spawn"])
def test_processes_give_the_run_that_threads_give_and_log_whole_records(backend, train):
    run = train(toy_tasks.chatty, TOY, backend=backend, workers=2, generations=3)
    games = []
    counted = train(
        lambda policy, seed: games.append(seed) or toy_tasks.add(policy, seed), TOY, backend="threads", generations=3
    )
    assert (run.population["genomes"] == counted.population["genomes"]).all() and run.test == counted.test
    lines = run.path.with_suffix(".log").read_text().splitlines()
    assert all(line.endswith(f" {'x' * 5000} end") and line.count("begin") == 1 for line in lines)
    assert sorted(int(line.split()[-3]) for line in lines) == sorted(
        seed for seed in games[-len(lines) :]
    )  # those before were the checker's and the scaling's, in this process
    assert len(lines) > 3 * 10 * 4


def test_a_compiled_task_gives_one_run_on_threads_and_processes(train):
    assert_same_run(train(backend="threads"), train(backend="spawn", workers=2))


def test_a_task_with_no_module_as_in_a_notebook_reaches_spawned_workers():
    cell = (
        "import evo\ndef play(policy, seed): return policy([seed % 3, 1])[0]\n"
        f"print(evo.train(play, settings={TOY}, generations=2, backend='spawn').generation)"
    )
    assert subprocess.run([sys.executable, "-c", cell], capture_output=True, text=True).stdout == "2\n"


def test_a_worker_killed_in_mid_generation_changes_nothing(train):
    disturbed = train(toy_tasks.troubled, TOY, workers=2, callback=trouble_at(2, "die"))
    assert not Path("trouble").exists()
    assert_same_run(disturbed, train(toy_tasks.troubled, TOY))


@pytest.mark.parametrize(
    ("kind", "error", "cause"),
    [("raise", ZeroDivisionError, "by zero"), ("nan", evo.InputError, "NaN"), ("always die", evo.InputError, "died")],
)
def test_a_failing_task_stops_the_run_which_then_resumes(kind, error, cause, train):
    with pytest.raises(error, match=cause) as raised:
        train(toy_tasks.troubled, TOY, out="failed.h5", callback=trouble_at(3, kind))
    assert kind != "raise" or "in troubled" in str(raised.value.__cause__)
    assert evo.load_run("failed.h5").generation == 3
    Path("trouble").unlink()
    assert_same_run(evo.resume("failed.h5", progress=False), train(toy_tasks.troubled, TOY))


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGKILL])
def test_no_worker_outlives_its_run(number):
    Path("slow.toml").write_text(
        'population = 10\ngenerations = 9999\n[task]\nname = "toy_tasks:slow"\ninputs = 2\noutputs = 1'
    )
    command = [*EVO, "train", "slow.toml", "--out", "run.h5", "--workers", "2"]
    with subprocess.Popen(command, env=WITH_TOYS, start_new_session=True) as process:
        wait_until(Path("run.h5").exists)
        workers = psutil.Process(process.pid).children(recursive=True)
        (os.killpg if number == signal.SIGINT else os.kill)(process.pid, number)  # Ctrl-C reaches the whole group
        process.wait(timeout=20)
    assert len(workers) == 2 and evo.load_run("run.h5").generation
    wait_until(lambda: not any(each.is_running() and each.status() != psutil.STATUS_ZOMBIE for each in workers), 20)


def test_ctrl_c_does_not_wait_for_a_long_compiled_game():
    with subprocess.Popen([*EVO, "eval", "snake:tree", "--size", "100", "--games", "8"]) as process:
        wait_until(lambda: psutil.Process(process.pid).cpu_times().user > 3)
        process.send_signal(signal.SIGINT)
        assert process.wait(timeout=30) == 130


@contextmanager
def dask_cluster():
    """A real scheduler and two worker processes, on loopback."""
    dask, common = [sys.executable, "-m", "dask"], ["--scheduler-file", "cluster.json", "--host", "127.0.0.1"]
    common += ["--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    worker = [*dask, "worker", *common, "--nthreads", "1", "--no-nanny"]
    commands = [[*dask, "scheduler", *common, "--port", "0"], worker, worker]
    processes = [subprocess.Popen(command, env=WITH_TOYS, stderr=subprocess.DEVNULL) for command in commands]
    try:
        with distributed.Client(scheduler_file="cluster.json", timeout=60, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=60)
            yield client, processes
    finally:
        for process in processes:
            process.kill()
            process.wait()


def test_dask_gives_the_same_run_through_a_lost_worker_and_a_lost_scheduler(train):
    expected = train(toy_tasks.troubled, TOY)
    with dask_cluster() as (client, (scheduler, *workers)):
        address = client.scheduler.address
        assert_same_run(train(scheduler=client), train())
        assert_same_run(train(Kitchen, scheduler=client), train(Kitchen))
        assert_same_run(train(toy_tasks.troubled, TOY, scheduler=address, callback=trouble_at(2, "die")), expected)
        assert sorted(worker.poll() or 0 for worker in workers) == [-signal.SIGKILL, 0]
        with pytest.raises(ZeroDivisionError):
            train(toy_tasks.troubled, TOY, scheduler=address, callback=trouble_at(2, "raise"))
        Path("trouble").unlink()
        with pytest.raises(evo.InputError, match="Lost the Dask scheduler"):
            train(toy_tasks.troubled, TOY, scheduler=address, out="lost.h5", callback=lambda _: scheduler.kill())
    assert_same_run(evo.resume("lost.h5", progress=False), expected)
    result = run_evo("train", "snake-simple", "--scheduler", address)
    assert result.returncode == 1 and result.stderr.startswith("Error: Cannot reach a Dask scheduler")


def test_a_process_that_has_loaded_jax_is_not_forked(monkeypatch):
    monkeypatch.setitem(sys.modules, "jax", sys)
    with open_executor(compiled=False, workers=1) as executor:
        assert executor.pool.map(lambda: "jax" in sys.modules, [()], executor.poll) == [False]


def test_ctrl_c_does_not_wait_for_a_long_update(train, monkeypatch):
    released = threading.Event()

    def long_update(*_):
        os.kill(os.getpid(), signal.SIGINT)
        released.wait()

    monkeypatch.setattr(cma.Strategy, "update", long_update)
    with pytest.raises(KeyboardInterrupt):
        train(settings={"algorithm.name": "cma"})
    released.set()
