"""Predictions: commit to a choice, try it out, then read why.

A prediction is plain HTML and CSS, so it also works on a slide and on a page with no kernel.
"""

from dataclasses import dataclass
from html import escape
from uuid import uuid4

STYLE = """<style>
.lsl-prediction { border: 1px solid #8885; border-left: 4px solid #b5519a; border-radius: 4px;
  margin: 0; padding: .7em 1em; max-width: 52em; min-width: 0; }
.lsl-prediction legend { float: left; width: 100%; padding: 0 0 .4em; }
.lsl-prediction label { display: flex; gap: .6em; align-items: baseline; clear: both;
  padding: .35em .5em; border-radius: 4px; cursor: pointer; }
.lsl-prediction label:hover, .lsl-prediction label:has(:checked) { background: #b5519a1f; }
.lsl-prediction summary { cursor: pointer; margin-top: .4em; font-weight: 600; }
.lsl-prediction details p { display: none; margin: .5em 0 0; }
.lsl-prediction:not(:has(:checked)) .lsl-undecided { display: block; }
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

    def __repr__(self) -> str:
        return "\n".join([f"Predict. {self.question}", *(f"○ {c.text}" for c in self.choices)])

    def _repr_html_(self) -> str:
        group = f"lsl-{uuid4().hex}"
        options = explanations = rules = ""
        for number, choice in enumerate(self.choices):
            name = f"{group}-{number}"
            heading = "✓ Yes." if choice.is_right else "✗ No."
            options += (
                f'<label><input type="radio" name="{group}" id="{name}" data-lm-suppress-shortcuts>'
                f"<span>{escape(choice.text)}</span></label>"
            )
            explanations += f'<p class="{name}"><b>{heading}</b> {escape(choice.explanation)}</p>'
            rules += f".lsl-prediction:has(#{name}:checked) .{name} {{ display: block; }}"
        return (
            f'{STYLE}<style>{rules}</style><fieldset class="lsl-prediction">'
            f"<legend><b>Predict.</b> {escape(self.question)}</legend>{options}"
            "<details><summary data-lm-suppress-shortcuts>Choose, try it out, then open this"
            '</summary><p class="lsl-undecided">Commit to a choice first: a wrong guess teaches '
            f"more than none.</p>{explanations}</details></fieldset>"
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
        return self.predictions[name]
