"""Predictions: commit to a choice, try it out, then read why.

A prediction is folds within folds, so it works with no kernel or script. It needs no style either:
JupyterLab strips that from a notebook that it does not trust.
"""

from dataclasses import dataclass, replace
from html import escape
from uuid import uuid4

BOX = "border:1px solid #aaa;border-left:4px solid #b5519a;padding:.7em 1em;max-width:52em"
STYLE = """<style>
.lsl-option { border-radius: 4px; }
.lsl-option summary { cursor: pointer; }
.lsl-option > summary { display: block; padding: .3em .5em .3em 2em; }
.lsl-option > summary::before { content: ""; display: inline-block; box-sizing: border-box;
  width: .9em; height: .9em; margin: 0 .6em -.1em -1.5em; border: 2px solid #b5519a;
  border-radius: 50%; }
.lsl-option[open] > summary::before { background: #b5519a; }
.lsl-option[open], .lsl-option:hover { background: #b5519a1f; }
</style>"""


@dataclass(frozen=True)
class Option:
    text: str
    explanation: str
    is_right: bool


def right(text: str, explanation: str) -> Option:
    return Option(text, explanation, True)


def wrong(text: str, explanation: str) -> Option:
    return Option(text, explanation, False)


@dataclass(frozen=True)
class Prediction:
    question: str
    choices: tuple[Option, ...]
    name: str = ""

    def __repr__(self) -> str:
        return "\n".join([f"Predict. {self.question}", *(f"○ {c.text}" for c in self.choices)])

    def _repr_html_(self) -> str:
        group = f"lsl-{uuid4().hex}"  # of the folds in a group, one at most is open
        options = "".join(
            f'<details class="lsl-option" name="{group}"><summary>{escape(choice.text)}</summary>'
            '<details style="padding:0 .5em .3em 2em"><summary><b>Try it first. Then open this.'
            f"</b></summary><div><b>{'✓ Yes.' if choice.is_right else '✗ No.'}</b> "
            f"{escape(choice.explanation)}</div></details></details>"
            for choice in self.choices
        )
        return (
            f'{STYLE}<div class="lsl-prediction" data-name="{escape(self.name)}" style="{BOX}">'
            f'<div style="margin-bottom:.4em"><b>Predict.</b> {escape(self.question)}</div>'
            f"{options}</div>"
        )


def predict(question: str, *choices: Option) -> Prediction:
    """A question with one `right` choice and some `wrong` ones. The text may hold $maths$."""
    if sum(choice.is_right for choice in choices) != 1:
        raise ValueError("A prediction needs exactly one right choice.")
    return Prediction(question, choices)


class Predictions:
    """A lesson's predictions by name, so that no cell holds an answer: `ask("far_end")`."""

    def __init__(self, **predictions: Prediction) -> None:
        self.predictions = predictions

    def __call__(self, name: str) -> Prediction:
        if name not in self.predictions:
            raise ValueError(f"This lesson's predictions are: {', '.join(self.predictions)}.")
        return replace(self.predictions[name], name=name)
