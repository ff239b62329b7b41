import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

from support import ROOT, SMALL, as_options, run_evo


def test_the_wheel_holds_all_that_the_commands_need_and_is_never_written_to():
    shutil.copytree(ROOT, "source", ignore=shutil.ignore_patterns(".*", "*.egg-info", "__pycache__", "demo-*"))
    subprocess.run(
        [sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", ".", "source"],
        check=True,
        capture_output=True,
    )
    with zipfile.ZipFile(next(Path().glob("*.whl"))) as wheel:
        wheel.extractall("installed")
    modules = {path.relative_to(ROOT) for name in ("evo", "envs", "genomes") for path in (ROOT / name).rglob("*.py")}
    assert [module for module in modules if not Path("installed", module).exists()] == []

    before = set(Path("installed").rglob("*"))
    environment = os.environ | {
        "PYTHONPATH": str(Path("installed").resolve()),
        "PYTHONDONTWRITEBYTECODE": "1",
        "NUMBA_CACHE_DIR": str(Path("cache").resolve()),
    }
    listed = json.loads(run_evo("list", "--json", env=environment).stdout)
    assert listed == json.loads(run_evo("list", "--json").stdout) and "crawl:champion" in listed["players"]
    for command in (
        ["train", "snake-simple", "--generations", 2, "--out", "run.h5", *as_options(SMALL)],
        ["plot", "run.h5"],
        ["export", "crawl:champion", "--out", "main.py"],
    ):
        assert run_evo(*command, env=environment).returncode == 0
    assert set(Path("installed").rglob("*")) == before and list(Path("cache").rglob("*.nbi"))
