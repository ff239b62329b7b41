"""Sets the players of `task.opponents` in a run's league."""

import copy
import hashlib
from dataclasses import replace
from pathlib import Path

from envs.code import ledger
from envs.league import MOST_GAMES, League
from envs.play import Play
from envs.players import AgentFile, Bot, Evolved, Player
from envs.registry import play_of
from envs.settings import LEAGUE
from evo.players import find_opponent
from evo.storage.run import Run
from genomes import InputError

DIVISION = "opponents"
RECORD = "opponent "  # before its name, among the places of a run's code
AGAIN = "To go on against it as it is now, give task.opponents again with --set."


def facing_opponents(play: Play, run: Run, are_given: bool) -> Play:
    """They get as many games as the game's own league has. Unless they `are_given` now, they must be as they were."""
    if are_given:
        run.code.homes = {key: home for key, home in run.code.homes.items() if not key.startswith(RECORD)}
    names = [name for name in dict.fromkeys(play.opponent_names) if name != LEAGUE]
    if not names:
        return play
    league, opponents = play.opponents, [_found(name, run, are_given) for name in names]
    assert isinstance(league, League)
    for opponent in opponents:
        play_of(run.config.game).for_measuring([run.player()], opponent)  # refuses one that cannot play
    keeps_own = LEAGUE in play.opponent_names
    play = copy.copy(play)
    play.opponents = replace(
        league,
        divisions={**(league.divisions if keeps_own else {}), DIVISION: opponents},
        games={**league.games, DIVISION: min(league.games_per_seed, MOST_GAMES)},
        has_champions=keeps_own,
        stand_ins=tuple(play.stand_in(each) for each in opponents if isinstance(each, AgentFile)),
    )
    return play


def _found(name: str, run: Run, is_given: bool) -> Player:
    """A run keeps each opponent's folder and digest. So it finds it again, and knows if it has changed."""
    folder, recorded = run.code.homes.get(RECORD + name, (Path.cwd(), None))
    place = name if is_given else _in_folder(name, folder)
    player = find_opponent(place, run.config.game)
    assert player is not None
    if isinstance(player, Bot):
        return player
    path = Path(place).expanduser()
    digest = _digest(player, path)
    if is_given:
        run.code.homes[RECORD + name] = path.absolute().parent, digest
    elif digest != recorded:
        raise InputError(f"The opponent {name} has changed since this run met it. {AGAIN}")
    if isinstance(player, AgentFile):
        _trust(name, digest, is_given)
    return replace(player, label=name)


def _in_folder(name: str, folder: Path) -> str:
    """The file of that name in a folder if it is there, with any @generation; or else the name as it is."""
    file = Path(name).name
    return str(folder / file) if (folder / file).is_file() or (folder / file.rpartition("@")[0]).is_file() else name


def _trust(name: str, digest: str, is_given: bool) -> None:
    if not (is_given or ledger.knows_opponent(digest)):
        raise InputError(
            f"This run's opponent {name} is code that you have not trained with, so it is not run. {AGAIN}"
        )
    ledger.remember_opponent(digest)


def _digest(player: Evolved | AgentFile, place: Path) -> str:
    if isinstance(player, Evolved):
        return hashlib.sha256(player.genome.tobytes()).hexdigest()
    with place.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
