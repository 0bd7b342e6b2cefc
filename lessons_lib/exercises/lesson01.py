"""Checks and predictions for lesson 01: gradients."""

import numpy as np

from lessons_lib.exercises import (
    Checks,
    Condition,
    Function,
    Predictions,
    Value,
    predict,
    right,
    wrong,
)
from lessons_lib.maths.arrays import Vector
from lessons_lib.maths.calculus import numerical_gradient

POINTS = [(np.array(x),) for x in [(1.0, 2.0), (-0.5, 1.5), (0.7, -1.3)]]
TILT = np.array([0.5, 0])


def ripple(x: Vector) -> float:
    return float(np.sin(x[0] * x[1]) + x[0] / 2)


def measured(x: Vector) -> Vector:
    return numerical_gradient(ripple, x)


check = Checks(
    partials=Value(
        (12, 9),
        {
            "The first is right. In the second, x₁² is a constant factor of x₂, so it stays.": (
                12,
                6,
            ),
            "The first is right. In the second, the term 5x₂ adds 5.": (12, 4),
            "The second is right. In the first, x₂ is a constant factor, so it stays.": (4, 9),
            "The second is right. In the first, 5x₂ is a constant, so it adds 0.": (27, 9),
            "The second is right. In the first, x₂ is kept fixed, so 5x₂ adds 0, not 5.": (17, 9),
            "In x₁²x₂, the fixed variable is a constant factor, so it stays in both.": (4, 5),
            "That is the gradient at (3, 2). Here x₁ = 2 and x₂ = 3.": (12, 14),
        },
        praise="Each is an ordinary derivative, with the other variable kept fixed.",
    ),
    level_step=Condition(
        [(2,)],
        {
            "The zero vector has no direction. Give a direction other than (0, 0).": np.any,
            "That is along the gradient, where the height changes fastest. Turn by a right "
            "angle.": lambda d: abs(d @ [1, 3]) > 1e-3 * np.hypot(*d),
            "A sign is wrong: the dot product with the gradient is 3d₁ − d₂, with a minus.": (
                lambda d: abs(d @ [3, 1]) > 1e-3 * np.hypot(*d)
            ),
            "The two entries are swapped. You need 3d₁ − d₂ = 0.": (
                lambda d: abs(d @ [1, -3]) > 1e-3 * np.hypot(*d)
            ),
            "In that direction the height changes. You need (grad f)ᵀd = 0 at (2, 0).": (
                lambda d: abs(d @ [3, -1]) < 1e-2 * np.hypot(*d)
            ),
        },
        praise="That is the direction of the contour through (2, 0).",
    ),
    fourth_power=Value(
        (32, -96),
        {
            "That is 4 grad f. The factor f³ is missing.": (4, -12),
            "The power goes down by 1: the factor is 4f³, not 4f⁴.": (64, -192),
            "That is f³ grad f. The derivative of t⁴ is 4t³.": (8, -24),
            "The cube belongs on the number f, not on the entries of grad f.": (4, -108),
            "That is the fourth power of each entry. Use h′(f) grad f.": (1, 81),
            "That is h′(f) alone, a number. Multiply the vector grad f by it.": 32,
            "A list times 32 is 32 copies of the list. Use `np.array` to multiply its entries.": (
                [1, -3] * 32
            ),
        },
        praise="The gradient keeps its direction and becomes 32 times as long.",
    ),
    ripple=Function(
        measured,
        POINTS,
        {
            "The sine's part is right. The term x₁/2 adds its own gradient, (1/2, 0).": (
                lambda x: measured(x) - TILT
            ),
            "The term x₁/2 contains no x₂, so it adds nothing to the second entry.": (
                lambda x: measured(x) + TILT[::-1]
            ),
            "The inner gradient is missing: multiply the cosine by grad(x₁x₂).": (
                lambda x: np.cos(x.prod()) + TILT
            ),
            "grad(x₁x₂) is (x₂, x₁), not (x₁, x₂): the fixed variable is the one that stays.": (
                lambda x: np.cos(x.prod()) * x + TILT
            ),
            "The cosine keeps the whole inner function: it is cos(x₁x₂) in both entries.": (
                lambda x: np.cos(x) * x[::-1] + TILT
            ),
            "The derivative of sin is cos, with no minus sign.": lambda x: 2 * TILT - measured(x),
            "The outer function must be differentiated too: sin becomes cos.": (
                lambda x: np.sin(x.prod()) * x[::-1] + TILT
            ),
        },
        tolerance=1e-4,
        praise="Your formula agrees with the measured slopes.",
    ),
    scaled_input=Condition(
        [(), ()],
        {
            "At x = 0 both slopes are 0, so the false rule happens to work.": lambda c, x: x != 0,
            "For this c, c² = c, so the false rule happens to work.": lambda c, x: c * c != c,
        },
        praise="The true slope is 2c²x, and the false rule gives only 2cx.",
    ),
    first_fit=Value(
        (1.5, 0.5),
        {
            "That line joins the first point to the last. The middle one pulls it down.": (1.5, 1),
            "That line goes through the last two points, and ignores the first.": (3, -2),
            "That is the best horizontal line. ∂R/∂b is 0 there, but ∂R/∂a must be 0 too.": (0, 2),
        },
        praise="You have just fitted your first line by least squares: y = 1.5x + 0.5.",
    ),
)

ask = Predictions(
    where=predict(
        "You stand on a sloping part of the surface, in three dimensions. Where is the arrow of "
        "the gradient?",
        wrong(
            "It lies along the surface, and points up the hill.",
            "To point upwards it would need a third entry, for the height. It has only two "
            "entries, one for each input.",
        ),
        right(
            "It lies flat, on the map below you.",
            "It has one entry for each input, so it lies in the plane of the inputs. Its "
            "direction says which way to walk, and its length says how steep that way is.",
        ),
        wrong(
            "It points straight out of the surface.",
            "That arrow would need three entries too. There is a right angle here, but it is on "
            "the map, between the gradient and the contour.",
        ),
    ),
    level=predict(
        "You reach a point where the gradient is zero. What do you know?",
        wrong(
            "You are at a minimum.",
            "The gradient is zero at a maximum too: try (−1, −1).",
        ),
        wrong(
            "You are at a minimum or at a maximum.",
            "Try (1, −1). You are at the bottom of one slice and at the top of the other.",
        ),
        right(
            "You may be at neither a minimum nor a maximum.",
            "At (1, −1) and (−1, 1) the gradient is zero, but the surface rises in one direction "
            "and falls in another.",
        ),
    ),
)
