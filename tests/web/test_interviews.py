"""Interviews and review on the site."""

import json
import re
import time

from playwright.sync_api import expect

from beamjudge.pack import open_pack
from beamjudge.web.browser.interview import InterviewRequest
from beamjudge.web.browser.review import ReviewRequest
from web.test_saved_work import load, saved_file, store, stored
from web.visitor import Visitor

STEP = """\
import math

def beam_step(sequences, scores, probs, beam_size):
    pool = []
    for seq, score, row in zip(sequences, scores, probs):
        pool += [([*seq, token], score + math.log(p)) for token, p in enumerate(row) if p > 0]
    return sorted(pool, key=lambda pair: -pair[1])[:beam_size]
"""
DAMAGED = {"interview-5:interview": '"{"'}
MARKUP = "<img src=x onerror=alert(1)> **mine**"


def press(visitor, name):
    visitor.view.get_by_role("button", name=name, exact=True).click()


def ask(visitor, question):
    visitor.view.get_by_role("textbox", name="Your question").fill(question)
    visitor.page.keyboard.press("Enter")


def submit(visitor, source):
    visitor.write(source)
    press(visitor, "Submit")


def mark(visitor, own_mark):
    visitor.view.get_by_text("Show the model answer").click()
    press(visitor, own_mark)


def fits(visitor):
    """On a small phone, and with no word of the terminal."""
    page, size = visitor.page, visitor.page.viewport_size
    page.set_viewport_size({"width": 320, "height": 640})
    assert page.evaluate("document.documentElement.scrollWidth") <= 320
    page.set_viewport_size(size)
    assert "beamjudge" not in visitor.view.inner_text()


def test_a_round_from_home_to_its_debrief_and_review(newcomer, tmp_path):
    page, view = newcomer.page, newcomer.view
    page.on("dialog", lambda dialog: dialog.accept())
    store(newcomer, {"beam-step:draft": '"my_draft = 1"'})
    view.get_by_role("link", name="From one step to a search").click()
    expect(view).to_contain_text("45 minutes, in 3 parts")
    fits(newcomer)
    press(newcomer, "Start the clock")
    expect(view.get_by_role("timer")).to_contain_text(re.compile(r"44:\d\d left"))
    expect(view).not_to_contain_text("Rule ")

    ask(newcomer, "may I modify the input?")
    expect(view.locator(".reply")).to_contain_text("Do not change the lists")
    ask(newcomer, "is zero a valid score?")
    expect(view.locator(".reply")).to_contain_text("not sure")
    expect(view.get_by_role("button", name="Zero probabilities")).to_be_visible()
    fits(newcomer)
    press(newcomer, "Scores")
    expect(view.locator(".reply")).to_contain_text("Rule 3: Scores")
    assert newcomer.submit(STEP.replace("p > 0", "p >= 0")).mistake == "log-of-zero"
    expect(view.locator(".cm-faulty")).to_contain_text("math.log")

    # Python is ended with all that it knew.
    submit(newcomer, "def beam_step(*args):\n    return sum(range(10**12))")
    press(newcomer, "Stop")
    expect(newcomer.output).to_contain_text("Stopped")
    newcomer.write(STEP)
    other = Visitor(page.context, page.url)
    other.page.goto(page.url)
    expect(other.view.locator(".told")).to_have_count(2)
    press(other, "Submit")
    expect(view).to_contain_text("Part 1 is accepted")
    other.page.close()
    expect(newcomer.editor).to_contain_text(re.compile(r"pool \+= .*def beam_search", re.S))
    fits(newcomer)

    press(newcomer, "Skip part")
    expect(view).to_contain_text("The editor has a solution to part 2")
    press(newcomer, "Give up")
    view.get_by_label("Your answer").fill(MARKUP)
    page.reload()
    expect(view.get_by_label("Your answer")).to_have_value(MARKUP)
    fits(newcomer)
    for number, own_mark in enumerate(("No", "Yes", "Yes"), start=1):
        expect(view).to_contain_text(f"Follow-up {number} of 3")
        mark(newcomer, own_mark)
    expect(view).to_contain_text("1 of 3 parts solved")
    expect(view).to_contain_text("Asked about: Changing the input; Scores")
    expect(view).to_contain_text(re.compile("did not ask.*Rule 2: Zero probabilities", re.S))
    expect(view.locator(".answers pre")).to_have_text(MARKUP)
    fits(newcomer)
    debrief = view.inner_text()

    view.get_by_role("link", name="your review").click()
    press(newcomer, "Skip for today")
    expect(view).to_contain_text("Next: a follow-up that you missed")
    press(newcomer, "Begin")
    mark(newcomer, "Yes")
    expect(view).to_contain_text("That is all for today: 1 done")

    work = stored(newcomer.open())
    assert (work["beam-step:draft"], work["beam-step:best"]) == ("my_draft = 1", 1)
    assert [version["source"] for version in work["beam-step:versions"]] == [STEP]
    file = saved_file(newcomer, view.get_by_role("button", name="Save my work"))
    page.evaluate("localStorage.clear()")
    assert load(newcomer, file, tmp_path) == "Loaded work.json."
    assert stored(newcomer) == work
    expect(view.locator('[data-round="step-to-search"] .standing')).to_have_text("done")
    view.get_by_role("link", name="From one step to a search").click()
    view.get_by_role("link", name="Read the debrief").click()
    expect(view.locator(".debrief")).to_have_text(debrief, use_inner_text=True)
    assert not newcomer.errors


def test_review_hunts_in_a_solution_from_the_first_release(newcomer):
    view = newcomer.view
    store(newcomer, {"beam-step:draft": json.dumps(STEP), "beam-step:best": "1"})
    newcomer.page.on("dialog", lambda dialog: dialog.accept())
    view.locator("#to-review").click()
    press(newcomer, "Begin")
    expect(view).to_contain_text("This is your own solution")
    press(newcomer, "Submit")
    assert newcomer.verdict()[::2] == ("wrong-answer", "")
    expect(view.locator(".cm-faulty, .faulty-line")).to_have_count(0)
    press(newcomer, "Hint")
    expect(view.locator(".reply")).to_contain_text("Hint 1 of")
    newcomer.write(f"{STEP}# mended")
    fits(newcomer)

    newcomer.page.reload()
    expect(view.locator(".reply")).to_contain_text("Hint 1 of")
    expect(newcomer.editor).to_contain_text("# mended")
    press(newcomer, "Submit")
    expect(view).to_contain_text("The planted fault")
    fits(newcomer)
    work = stored(newcomer)
    assert work.keys() & {"beam-step:versions", "beam-step:mistakes"} == set()

    newcomer.page.clock.set_fixed_time(time.time() + 24 * 60 * 60)
    newcomer.open().view.locator("#to-review").click()
    expect(view).to_contain_text("Next: write it again")
    press(newcomer, "Begin")
    expect(newcomer.editor).to_contain_text("NotImplementedError")
    submit(newcomer, f"{STEP}# again")
    expect(view).to_contain_text("It comes back in")
    work = stored(newcomer)
    assert work["beam-step:versions"][0]["source"].endswith("# again")
    assert work["beam-step:draft"] == STEP and not newcomer.errors


def test_a_timed_attempt_of_the_first_release_goes_on_as_an_interview(newcomer):
    view = newcomer.view
    timer = '{"elapsed":83000,"since":null}'
    store(newcomer, {"beam-step:draft": '"mine = 1"', "beam-step:timer": timer, **DAMAGED})
    newcomer.open("beam-step").view.get_by_role("link", name="Timed interview").click()
    press(newcomer, "Start the clock")
    expect(view.get_by_role("timer")).to_contain_text(re.compile(r"^8:[23]\d left"))
    expect(newcomer.editor).to_have_text("mine = 1")
    press(newcomer, "Hint")
    expect(view).to_contain_text("Hint 1 of")

    # The second is a clean start.
    newcomer.open("beam-step").view.get_by_role("link", name="Timed interview").click()
    expect(view.get_by_role("link", name="Carry on")).to_be_visible()
    press(newcomer, "Start the clock")
    expect(view.get_by_role("timer")).to_contain_text("9:5")
    expect(newcomer.editor).to_contain_text("NotImplementedError")
    expect(view).not_to_contain_text("Hint 1 of")

    newcomer.page.goto(f"{newcomer.url}#/my/interview/nothing")
    expect(view).to_contain_text("There is no round or problem called “nothing”")
    newcomer.page.goto(f"{newcomer.url}#/my/interview/beam-step/5")
    expect(view).to_contain_text("its record is damaged")
    assert not newcomer.errors


def test_a_tab_that_is_behind_cannot_skip_the_next_part():
    def send(state, step, action):
        request = {"name": "step-to-search", "prefix": "p", "seconds": 0, "drafts": {}}
        request |= {"state": state, "step": step, "action": action, "values": []}
        reply = InterviewRequest(request, open_pack(), judge=None).answer()
        return reply["state"], reply["page"]["step"]

    state, first = send(None, "start", "start")
    state, second = send(state, first, "next_part")
    assert first != second and send(state, first, "next_part") == (state, second)


def test_a_review_uses_the_later_of_two_memories_and_outlives_damage():
    def page(state):
        facts = {"best": 1, "hints": 0, "mistakes": [], "versions": [], "draft": None}
        request = {"problems": {"beam-step": facts}, "interviews": [], "action": "look"}
        request |= {"state": state, "now": 10**9, "minutesEastOfUtc": -480}
        return ReviewRequest(request, open_pack(), judge=None, runner_for=None).answer()["page"]

    item = {"kind": "hunt", "problem": "beam-step", "number": 0}
    later, earlier = (
        {"item": item, "stability": 1, "difficulty": 1, "reviewed": at, "due": 3 * at}
        for at in (9 * 10**8, 10)
    )
    assert "a bug hunt" in page({"format": 1, "memories": [earlier]})["html"]
    assert "write it again" in page({"format": 1, "memories": [later, earlier]})["html"]
    assert "a bug hunt" in page({})["html"] and "damaged" in page({})["warning"]
