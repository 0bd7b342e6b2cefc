"""What the `w` of `w = explore.line(x, y)` is in every host."""

from collections.abc import Callable
from difflib import get_close_matches
from functools import wraps
from typing import TYPE_CHECKING, Any, ParamSpec

from lessons_lib import explore
from lessons_lib.explore.controller import Controller, Gesture, Reply
from lessons_lib.explore.state import State

if TYPE_CHECKING:
    from lessons_lib.scene.figure import Still

Arguments = ParamSpec("Arguments")


class BaseExplorer:
    """A picture and its controls. The state's attributes and methods are the explorer's too:
    `w.x`, `w.fit`, `w.degree = 3`, `w.move(0, y=5)`.

    A host's subclass passes gestures to `_answer`, and carries replies to its page in `_send`.
    """

    def __init__(self, state: State) -> None:
        self._listeners: list[Callable[[], None]] = []
        self._controller = Controller(state)

    @property
    def state(self) -> Any:
        return self._controller.state

    def figure(self) -> "Still":
        """The present picture as a matplotlib Figure."""
        from lessons_lib.scene.figure import figure

        return figure(self._controller.scene)

    def reset(self) -> None:
        self._change(self._controller.reset)

    def on_rest(self, callback: Callable[[], None]) -> None:
        """Call back whenever a move, or any other change, has ended."""
        self._listeners.append(callback)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or "_controller" not in vars(self):
            raise AttributeError(name)
        self._require(name)
        value = getattr(self.state, name)
        if getattr(value, "__self__", None) is not self.state:
            return value

        @wraps(value)
        def method(*arguments: Any, **options: Any) -> Any:
            return self._change(lambda: getattr(self.state, name)(*arguments, **options))

        return method

    def __setattr__(self, name: str, value: Any) -> None:
        if name.startswith("_") or hasattr(type(self), name):
            super().__setattr__(name, value)
        else:
            self._require(name)
            self._change(lambda: setattr(self.state, name, value))

    def __dir__(self) -> list[str]:
        return sorted({*super().__dir__(), *self._state_names()})

    def __repr__(self) -> str:
        return self._controller.scene.description

    def _state_names(self) -> list[str]:
        return [name for name in dir(self.state) if not name.startswith("_")]

    def _require(self, name: str) -> None:
        if name not in (names := self._state_names()):
            guess = "".join(f" Did you mean {n}?" for n in get_close_matches(name, names, n=1))
            raise AttributeError(f"This explorer has no {name}.{guess}")

    def _change(self, act: Callable[[], Any]) -> Any:
        """A change made in Python."""
        result = self._controller.change(act)
        self._publish(self._controller.at_rest())
        return result

    def _answer(self, gesture: Gesture) -> None:
        """A change made in the page."""
        self._publish(self._controller.answer(gesture))

    def _publish(self, reply: Reply) -> None:
        self._send(reply)
        if "frame" in reply:
            for listener in self._listeners:
                listener()

    def _send(self, reply: Reply) -> None:
        """With no host there is no page to tell."""


def explorer(make_state: Callable[Arguments, State]) -> Callable[Arguments, "explore.Explorer"]:
    """A function that takes a state's arguments and gives its explorer, in the present host."""

    @wraps(make_state, updated=())
    def make(*arguments: Arguments.args, **options: Arguments.kwargs) -> "explore.Explorer":
        return explore.Explorer(make_state(*arguments, **options))

    return make
