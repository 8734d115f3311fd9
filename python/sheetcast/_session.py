"""A game in progress."""

from __future__ import annotations

from typing import Any

from . import _arrays, _colours
from ._call import Call
from ._errors import warn, wrong
from ._result import image_of
from ._types import Pixels, Source


class Session:
    """A game that a program steps: a map, a Life board, a tile world or the match game. It reads no clock.

        game = sheetcast.Session(["#####", "#P.X#", "#####"], heading="E")
        frame = game.step("forward 2")

    `source` and the settings are as for `render`. For a Life board in an array or a list, give `as_="life"`,
    a `rule` or an `edge`.
    """

    def __init__(self, source: Source, **settings: Any) -> None:
        self._session, notes = Call("export", settings).read_from(source).job().session()
        warn(notes)

    def step(self, moves: str = "wait") -> Pixels:
        """Makes some moves, such as `"forward 3, right 90, use"` or `"wwd"`, and gives the frame.

        By default it waits, which in Life is one generation. If one is not a move, none is made.
        """
        if not isinstance(moves, str):
            raise wrong(
                f"{moves!r} is no move", 'give words, such as "forward 2"; in Life, each step() is one generation'
            )
        self._session.play(moves)
        return self.frame()

    def frame(self) -> Pixels:
        """The game as it looks now: rows by columns by RGB."""
        return _arrays.frames_of(self._session.frame(_colours.WHITE))[0, ...]

    def press(self, key: str) -> None:
        """Presses one key, as in `sheetcast play`. It takes effect over the next ticks."""
        if len(key) != 1:
            raise wrong(f"{key!r} is not one key", "give one letter, or give moves to `step`")
        self._session.press(key)

    def tick(self, count: int = 1) -> None:
        """Moves on by so many sixtieths of a second."""
        for _ in range(count):
            self._session.tick()

    @property
    def question(self) -> str | None:
        """The question that the game is asking, if any."""
        return self._session.question()

    def answer(self, text: object) -> Pixels:
        """Answers the `question`, and gives the frame."""
        if self.question is None:
            raise wrong("the game is asking no question", 'face what asks one, and step("use")')
        self._session.answer(str(text))
        self._session.tick()
        return self.frame()

    @property
    def numbers(self) -> dict[str, float]:
        """Such as `x`, `y`, `heading`, `health` and `won` on a map, or `generation` and `alive` in Life."""
        return dict(self._session.numbers())

    @property
    def recording(self) -> str:
        """The text of a file that replays the game so far, when its `Path` is given as `moves`."""
        return self._session.recording()

    def _repr_png_(self) -> bytes:
        return image_of(self.frame(), "png")
