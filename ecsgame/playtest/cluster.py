"""Doing jobs on a Ray cluster that is already running. The game's files travel with them."""

import logging
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from ecsgame.errors import EcsGameError
from ecsgame.playtest.workers import Call, Progress, Workers


@contextmanager
def ray_cluster(address: str, game: Path, files: Sequence[Path]) -> Iterator[Workers]:
    """`files` are in the folder of `game`."""
    if address.strip().lower() in ("", "local"):
        raise EcsGameError("--ray joins a cluster that `ray start` has started. Give HOST:PORT, or auto.")
    # Otherwise Ray finds this machine's address by way of a public one. The cluster knows it already.
    os.environ["RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER"] = "0"
    os.environ["RAY_USAGE_STATS_ENABLED"] = "0"
    try:
        import ray
    except ImportError:
        raise EcsGameError('--ray needs Ray. Install it with: pip install "ecsgame[ray]"') from None
    try:
        ray.init(address.strip(), logging_level=logging.ERROR)
    except (OSError, RuntimeError, ValueError) as error:
        raise EcsGameError(f"cannot join the Ray cluster at {address}: {error}") from None
    try:
        contents = ray.put({it.relative_to(game.parent).as_posix(): it.read_bytes() for it in files})
        task = ray.remote(_do)

        def share_out(calls: Sequence[Call], progress: Progress) -> list[Any]:
            tasks = waiting = [task.remote(contents, game.parent.name, game.name, call) for call in calls]
            while waiting:
                done, waiting = ray.wait(waiting)
                progress(ray.get(done[0])[1])
            return [result for result, _ in ray.get(tasks)]

        yield share_out
    except ray.exceptions.RayError as error:
        raise EcsGameError(f"the cluster failed. Does each machine have this ecsgame?\n{error}") from None
    finally:
        ray.shutdown()


def _do(contents: dict[str, bytes], folder_name: str, main: str, call: Call) -> tuple[Any, int]:
    """The folder keeps its name, which is a part of every message."""
    function, job, *arguments = call
    with TemporaryDirectory(prefix="ecsgame-playtest-") as scratch:
        folder, progress = Path(scratch, folder_name), list[int]()
        for name, content in contents.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
        return function(replace(job, game=folder / main), *arguments, progress.append), sum(progress)
