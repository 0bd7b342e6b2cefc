"""The practice notebook, worked with real keys as its first page says."""

import re

from playwright.sync_api import expect

from lessons_lib.exercises.practice.dealer import numbered_problem
from tests.browser.lab import PATIENCE


def test_deal_answer_see_the_working_and_deal_again(lab):
    page = lab.open("practice", run=False).page
    setup, deal, answer = (page.locator(".jp-CodeCell").nth(i) for i in range(3))

    def run(cell, typed=None):
        cell.locator(".cm-content").click()
        if typed:
            page.keyboard.press("Control+a")
            page.keyboard.insert_text(typed)
        page.keyboard.press("Shift+Enter")

    def says(words):
        expect(answer.locator(".lsl-verdict")).to_contain_text(words, timeout=PATIENCE)

    run(setup)
    run(answer)
    says("nothing was checked")
    run(deal)
    number = int(re.search(r"\d+", deal.locator(".jp-OutputArea strong").first.inner_text())[0])
    parts = numbered_problem("gradient", number).problem.exercise.exercises.values()
    gradient, hessian = (part.solution.tolist() for part in parts)
    run(answer, f'practice.check("gradient", {gradient}, ...)')
    says("gradient is right")
    run(answer, f'practice.check("gradient", {gradient}, {hessian})')
    says(f"Right. Problem {number}.")

    first_formula = deal.locator("details details mjx-container").first
    deal.get_by_text("Show the working").click()
    expect(first_formula).to_be_hidden()
    deal.get_by_text("Step 1").click()
    expect(first_formula).to_be_visible(timeout=PATIENCE)

    run(deal, f'practice.deal("gradient", {2 if number == 1 else 1})')
    run(answer)
    says(f"still your answer to problem {number}")
