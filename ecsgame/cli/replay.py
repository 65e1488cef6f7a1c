"""`ecsgame replay`"""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from ecsgame.cli.film import Film
from ecsgame.cli.main import USERS_MISTAKE
from ecsgame.cli.outputs import (
    add_output_arguments,
    explaining_script_errors,
    output_file,
    printing_aside,
    refuse_overwriting,
    with_progress,
    write_outputs,
    writing,
)
from ecsgame.data.finding import find_game
from ecsgame.game.recordings import read_recording
from ecsgame.game.replay import Replay
from ecsgame.playtest.recording import FindingReplay


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("recording", metavar="F", type=Path, help="a file from `ecsgame run --record`")
    add_output_arguments(parser)
    parser.add_argument(
        "--gif", metavar="F.gif", type=output_file, help="save the last 30 seconds as a film; opens no window"
    )
    parser.add_argument("--game", metavar="GAME", help="where the game is now, if it has moved")


def run(arguments: Namespace) -> int:
    recording = read_recording(arguments.recording)
    path = find_game(arguments.game) if arguments.game else recording.find_game()
    with explaining_script_errors():
        with printing_aside(arguments):
            replay, failed = (FindingReplay if recording.finding else Replay)(recording, path), False
            refuse_overwriting(
                replay.game, recording.path, arguments.gif, arguments.dump, arguments.screenshot
            )
            try:
                if arguments.headless or arguments.gif:
                    _run_headless(replay, arguments.gif)
                else:
                    failed = _run_in_window(replay, arguments.debug)
            finally:
                for remark in [*replay.remarks, *filter(None, [replay.difference])]:
                    print(f"{recording.path}: {remark}", file=sys.stderr)
        if not failed:
            write_outputs(replay.game, arguments)
    if failed or replay.difference:
        return USERS_MISTAKE
    print(
        f"{replay.game.settings.title}: replayed {replay.played:,} ticks, with no difference.",
        file=sys.stderr,
    )
    return 0


def _run_headless(replay: Replay, gif: Path | None) -> None:
    film = Film(replay.game, replay.ticks)
    try:
        for tick in with_progress(replay.ticks):
            if gif:
                film.shoot(tick)
            replay.step()
        if gif:
            film.shoot(replay.ticks)
    finally:
        # The film of a crash is the one most wanted.
        if gif and film.frames:
            with writing(gif):
                film.save(gif)


def _run_in_window(replay: Replay, debug: bool) -> bool:
    """Whether it ended on an error."""
    from ecsgame.hosts.desktop.window import show
    from ecsgame.tools.playing import ReplaySession

    if isinstance(replay, FindingReplay):
        replay.skip_ahead()
    session = ReplaySession(replay, debug=debug)
    show(session)
    return session.errors.failed
