"""Pictures that change over time."""

from dataclasses import KW_ONLY, dataclass, field
from typing import TYPE_CHECKING, Annotated, Literal

import cython
from annotated_types import Ge

from ecsgame.core.exclusive import Exclusive
from ecsgame.core.kinds import Count, EventName, FileName, NonNegative, Positive
from ecsgame.core.pictures import as_image_name
from ecsgame.features.animation.headings import Heading

if not cython.compiled:
    PyObject_GenericSetAttr = object.__setattr__

Pixels = Annotated[int, Ge(1)]


@cython.cclass
@dataclass
class Animation(Exclusive):
    """Shows the frames of `sheet` in turn on the entity's Sprite, which is added if missing.

    `sheet` is JSON from Aseprite or TexturePacker, or else an image that is cut into frames of `grid`
    (width and height) with a `margin` around them and `spacing` between, all in pixels. `clip` names
    what plays: a clip of the sheet, or one of `clips`, which list frames by number from 0. Without one,
    every frame plays. Setting another starts it from the beginning, and drops an earlier `then`.

    `fps` replaces the sheet's own durations, and is 10 where it has none. `speed` multiplies either, and
    0 pauses. `direction` replaces the sheet's. A clip repeats as the sheet says, or else for ever; `loop`
    overrules that. At its end it emits `event`, and goes on to the clip `then`, or with `despawn` ends the
    entity, or stays on its last frame. With either of those it does not loop.

    `follow` names a field, such as "Character.state", or a variable of the entity, whose value is the clip
    whenever no `then` is waiting. `faces` is the way that the art looks: if given, the Sprite is mirrored
    to match the Velocity. For art that has 4 or 8 `headings`, the Velocity sets `heading`, and the clip
    "walk" shows "walk_down", "walk_up_left" and so on.
    """

    sheet: FileName
    clip: str | None = None
    if not cython.compiled:
        _: KW_ONLY
    grid: tuple[Pixels, Pixels] | None = None
    margin: Count = 0
    spacing: Count = 0
    clips: dict[str, tuple[Count, ...]] = field(default_factory=dict)
    fps: Positive | None = None
    speed: NonNegative = 1.0
    direction: Literal["forward", "reverse", "pingpong", "pingpong_reverse"] | None = None
    loop: bool | None = None
    then: str | None = None
    despawn: bool = False
    event: EventName = "animation_end"
    follow: str | None = None
    faces: Literal["left", "right"] | None = None
    headings: Literal[4, 8] | None = None
    heading: Heading = "down"
    # The number in the sheet of the frame that shows.
    frame: int = field(default=0, init=False)
    finished: bool = field(default=False, init=False)
    # The clip that `elapsed`, in ticks, belongs to.
    playing: str | None = field(default=None, init=False)
    elapsed: float = field(default=0.0, init=False)
    # Whether `then` has been set since the system last looked, and so goes with a `clip` that was set too.
    then_is_new: bool = field(default=True, init=False, repr=False, compare=False)

    if not TYPE_CHECKING:

        def __setattr__(self, name, value):
            PyObject_GenericSetAttr(self, name, value)
            if name == "then":
                self.then_is_new = True

    def __cinit__(self, sheet: object = None, clip: object = None, **options: object) -> None:
        """Keeps the options keyword-only when compiled, where KW_ONLY is not understood."""

    def __post_init__(self) -> None:
        if type(self.sheet) is not str:
            self.sheet = as_image_name(self.sheet)

    @cython.annotation_typing(False)
    def play(self, clip: str | None, *, then: str | None = None) -> None:
        """Starts `clip` from the beginning, even if it is already playing."""
        self.clip = self.playing = clip
        self.then = then
        self.then_is_new = False
        self.elapsed = 0.0
        self.finished = False
