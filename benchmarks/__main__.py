"""Runs ecsgame beside other engines on the same scenes, and prints the figures."""

import sys
from argparse import ArgumentParser, Namespace, RawDescriptionHelpFormatter

from benchmarks.contest import ROUNDS, Options, measure
from benchmarks.environments import BenchmarkError
from benchmarks.manual import hardware, write_results
from benchmarks.report import tables
from benchmarks.scenes import SCENES
from ecsgame import COMPILED
from ecsgame.errors import suggest


def parse_arguments() -> Namespace:
    parser = ArgumentParser(
        "python -m benchmarks",
        description=__doc__,
        epilog="scenes:\n" + "\n".join(f"  {name:<16}{scene.title}" for name, scene in SCENES.items()),
        formatter_class=RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    add("scenes", metavar="SCENE", nargs="*", help="default: all")
    add("--rounds", metavar="N", type=int, default=ROUNDS, help=f"turns for each engine (default: {ROUNDS})")
    add("--no-peers", action="store_true", help="measure ecsgame alone")
    add("--no-scaling", action="store_true", help="measure each scene at one size")
    add("--cpu-time", action="store_true", help="count processor time, which a busy machine disturbs less")
    add("--write", action="store_true", help="put a full run's results into docs/performance.md")
    arguments = parser.parse_args()
    for name in arguments.scenes:
        if name not in SCENES:
            parser.error(f"there is no scene {name!r}.{suggest(name, SCENES)}")
    if arguments.rounds < 1:
        parser.error("--rounds is at least 1.")
    if arguments.write and vars(arguments) != vars(parser.parse_args(["--write"])):
        parser.error("--write takes a full run, with no scenes and no other option.")
    if not COMPILED:
        parser.error("ecsgame is not compiled. Build it with scripts/test or pip install -e .")
    return arguments


def main() -> int:
    arguments = parse_arguments()
    options = Options(arguments.rounds, not arguments.no_peers, not arguments.no_scaling, arguments.cpu_time)
    names, results = arguments.scenes or list(SCENES), []
    for number, name in enumerate(names, 1):
        print(f"[{number}/{len(names)}] {name}", file=sys.stderr)
        try:
            results.append(measure(name, options))
        except BenchmarkError as error:
            print(error, file=sys.stderr)
    print(f"{hardware()}\n\n{tables(results)}")
    if len(results) < len(names):
        return 1
    if arguments.write:
        write_results(results)
    return 0


if __name__ == "__main__":
    sys.exit(main())
