"""The report: one HTML file, with its pictures inside it and no script."""

import json
import shlex
from base64 import b64encode
from collections.abc import Iterable, Sequence
from io import BytesIO
from pathlib import Path
from statistics import median
from xml.etree.ElementTree import Element, tostring

from PIL.Image import Image

from ecsgame.data.definition import Definition
from ecsgame.data.loader import load_definition
from ecsgame.data.rules import Rule
from ecsgame.playtest.looking import rules_of
from ecsgame.playtest.pictures import heat_map, screenshot
from ecsgame.playtest.player import Player, unattended
from ecsgame.playtest.results import Finding, Job, Results

MARK = "<!-- ecsgame playtest -->"
TITLES = {
    "exception": "Exception",
    "drawing": "Exception in drawing",
    "hang": "Endless tick",
    "invariant": "Broken invariant",
    "outside": "Out of the world",
    "wall": "Inside a wall",
    "growth": "Entities that only grow",
    "slow": "Slow tick",
}
UNCONFIRMED = (
    "These happened only after going back to a snapshot, so the script may keep state outside its world:"
)
BARS = 20
MOST_MAPS = 40
# Squares of heat. With no more, nothing went anywhere, as behind a title's menu.
STILL = 4
STYLE = """
:root { color-scheme: dark }
body { font: 16px/1.5 system-ui, sans-serif; background: #11142a; color: #e6e9f8; max-width: 68rem;
  margin: 2rem auto; padding: 0 1rem; overflow-wrap: anywhere }
h1, h3 { margin: 0 } h2 { margin: 2.2rem 0 .6rem } p { margin: .3rem 0 }
small, figcaption, th { color: #a3abd0; font-weight: normal } a { color: #7fd4ff }
.row { display: flex; flex-wrap: wrap; gap: 1rem; margin: 1rem 0 }
.row > *, article { background: #1b2040; border-radius: .6rem; padding: .8rem 1rem; margin: 0;
  flex: 1 1 11rem }
.row b { display: block; font-size: 1.7rem } .bad { color: #ff8a80 } .good { color: #8be39b }
article { display: flex; flex-wrap: wrap; gap: 1rem; margin: .8rem 0; border-left: .3rem solid #ff8a80 }
article div { flex: 1 1 20rem } article img { max-width: 18rem; max-height: 12rem; align-self: start }
pre { white-space: pre-wrap; margin: .5rem 0 } code, pre { font: 14px/1.5 ui-monospace, monospace }
img { max-width: 100%; max-height: 30rem; border-radius: .4rem; display: block }
.maps { display: flex; flex-wrap: wrap; gap: 1rem } .maps figure { margin: 0 }
table { border-collapse: collapse; margin: .6rem 0 }
td, th { text-align: left; padding: .15rem 1.5rem .15rem 0 }
.bars { display: flex; gap: 2px; align-items: end; height: 7rem; margin-top: .6rem }
.bars i { flex: 1; background: #6f9bff; border-radius: 2px 2px 0 0 }
.ends { display: flex; justify-content: space-between }
"""


def tag(name: str, /, *children: Element | str | None, **attributes: str) -> Element:
    """Strings are text, which is escaped when it is written."""
    element = Element(name, {key.rstrip("_"): value for key, value in attributes.items()})
    for child in children:
        if isinstance(child, Element):
            element.append(child)
        elif len(element):
            element[-1].tail = (element[-1].tail or "") + (child or "")
        else:
            element.text = (element.text or "") + (child or "")
    return element


def unreached(definition: Definition, results: Results) -> tuple[list[str], dict[str, Rule]]:
    """The scenes and the rules. A scene is reached with any that extends it."""
    reached = {name for scene in results.scenes for name in definition.scenes[scene].lineage}
    rules = {place: rule for place, rule in rules_of(definition).items() if place not in results.rules}
    return [scene for scene in definition.scenes if scene not in reached], rules


def replay_command(recording: Path | None) -> str:
    path = recording.as_posix() if recording else ""
    return f"ecsgame replay {path if shlex.quote(path) == path else json.dumps(path, ensure_ascii=False)}"


def write_report(path: Path, job: Job, definition: Definition, results: Results, ends: list[Player]) -> None:
    """`ends` has the game of each finding, as its recording leaves it."""
    settings, (scenes, rules) = definition.settings, unreached(definition, results)
    all_scenes, all_rules, faults = len(definition.scenes), len(rules_of(definition)), len(results.findings)
    rate, seeds = settings.tick_rate, f"{results.runs:,} run{'s' * (results.runs > 1)} from seed {job.seed}"
    score = settings.playtest.score or _score_among(results.scores)
    with unattended():
        findings = [_finding(*pair, rate) for pair in zip(results.findings, ends, strict=True)]
        maps = list(_heat_maps(job, definition, results))
    body = tag(
        "body",
        tag("h1", settings.title),
        tag("small", f"Playtest of {seeds}, {results.ticks:,} ticks in all"),
        tag(
            "div",
            tag(
                "div",
                tag("b", str(faults), class_="bad" if faults else "good"),
                "finding" + "s" * (faults != 1),
            ),
            tag("div", tag("b", f"{all_scenes - len(scenes)} of {all_scenes}"), "scenes reached"),
            tag("div", tag("b", f"{all_rules - len(rules)} of {all_rules}"), "rules reached"),
            tag("div", tag("b", f"{results.ticks / rate / 60:,.1f} min"), "of play"),
            class_="row",
        ),
        tag("h2", "Findings"),
        *findings or [tag("p", "None.")],
        tag("p", UNCONFIRMED) if results.unconfirmed else None,
        *(tag("pre", fault.message) for fault in results.unconfirmed),
        tag("h2", "Where the bots went"),
        tag("p", tag("small", "Blue is seldom, and yellow often." if maps else "Nothing moved.")),
        tag("div", *maps, class_="maps"),
        tag("h2", "Scores and lengths"),
        tag(
            "p",
            tag("small", f"Of {len(results.lengths):,} plays, each from the start to where a bot left it."),
        ),
        tag(
            "div",
            _histogram(score, results.scores.get(score, [])),
            _histogram("length in seconds", [ticks / rate for ticks in results.lengths]),
            class_="row",
        ),
        tag("h2", "Never reached"),
        _table(["Scene"], ([scene] for scene in scenes)),
        _table(["Rule", "On"], ([place, _trigger(rule)] for place, rule in rules.items())),
        None if scenes or rules else tag("p", "Every scene and rule was reached."),
        tag("h2", "Scenes reached"),
        _table(
            ["Scene", "At the earliest"],
            ([it, f"{tick / rate:,.1f} s"] for it, tick in results.scenes.items()),
        ),
    )
    head = tag(
        "head",
        tag("meta", charset="utf-8"),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("title", f"{settings.title}: playtest"),
        tag("style", STYLE),
    )
    page = tostring(tag("html", head, body, lang="en"), "unicode", method="html")
    path.write_text(f"<!doctype html>{MARK}\n{page}\n", encoding="utf-8", errors="replace")


def _score_among(scores: dict[str, list[float]]) -> str:
    """The variable of that name, or else the count that varied most."""
    varied = [name for name, values in scores.items() if len(set(values)) > 1]
    return max(varied, key=lambda it: len(set(scores[it]))) if varied and "score" not in scores else "score"


def _finding(finding: Finding, end: Player, rate: int) -> Element:
    route, name = finding.route, finding.recording.name if finding.recording else ""
    when = f"In {finding.scene}, on tick {route.ticks:,} ({route.ticks / rate:.1f} s)"
    shortened = f", shortened from {finding.found_at:,}" * (finding.found_at > route.ticks)
    text = tag(
        "div",
        tag("h3", TITLES[finding.fault.kind]),
        tag("small", f"{when}{shortened}. Seed {route.seed}." if route.moves else f"Seed {route.seed}."),
        tag("pre", finding.fault.message),
        tag("code", "ecsgame replay ", tag("a", name, href=name)),
    )
    picture = screenshot(end.game) if route.moves else None
    return tag("article", text, _image(picture, "The last tick") if picture else None)


def _heat_maps(job: Job, definition: Definition, results: Results) -> Iterable[Element]:
    routes = [
        (level, route) for level, route in results.routes.items() if len(results.heat.get(level, ())) > STILL
    ]
    for level, route in sorted(routes, key=lambda it: it[1].ticks)[:MOST_MAPS]:
        player = Player(load_definition(job.game) if definition.script.module else definition, route.seed)
        player.follow(route)
        scene, source = level
        caption = f"{scene}: {source}" if "." in source else scene
        yield tag(
            "figure", _image(heat_map(player.game, results.heat[level]), caption), tag("figcaption", caption)
        )


def _image(picture: Image, description: str) -> Element:
    data = BytesIO()
    picture.save(data, "JPEG", quality=85)
    return tag("img", src=f"data:image/jpeg;base64,{b64encode(data.getvalue()).decode()}", alt=description)


def _histogram(title: str, values: list[float]) -> Element | None:
    if not values:
        return None
    low, high, counts = min(values), max(values), [0] * BARS
    width = (high - low) / BARS or 1
    for value in values:
        counts[min(int((value - low) / width), BARS - 1)] += 1
    bars = (
        tag(
            "i",
            style=f"height:{count / max(counts):.1%}",
            title=f"{count:,} from {_number(low + index * width)}",
        )
        for index, count in enumerate(counts)
    )
    head = tag("div", title, tag("small", f"median {_number(median(values))}"), class_="ends")
    labels = tag("div", tag("small", _number(low)), tag("small", _number(high)), class_="ends")
    return tag("figure", head, tag("div", *bars, class_="bars"), labels)


def _number(value: float) -> str:
    return f"{value:,.1f}".removesuffix(".0")


def _table(heads: Sequence[str], rows: Iterable[Sequence[str]]) -> Element | None:
    lines = [tag("tr", *(tag("td", cell) for cell in row)) for row in rows]
    return tag("table", tag("tr", *(tag("th", it) for it in heads)), *lines) if lines else None


def _trigger(rule: Rule) -> str:
    trigger = rule.trigger
    details = [*(trigger.between or ()), *filter(None, (trigger.input, trigger.tag))]
    return f"{rule.event}: {', '.join(details)}" if details else rule.event
