"""The page in a real browser."""

import json
import re

import pytest
from playwright.sync_api import expect
from starlette.applications import Starlette
from starlette.responses import HTMLResponse
from starlette.routing import Mount, Route

import oddsmith
from tests.networks import loaded
from tests.web.clinic import KB, PAUSING
from tests.web.serving import DESKTOP, PHONE, chromium, press, served, settle

MARKUP = '<img src=x onerror="document.title=1"></script>{{7*7}}' + "w" * 60
ODD = loaded(
    {
        "title": MARKUP,
        "description": MARKUP,
        "evidence": {"a": {"ask": MARKUP, "help": MARKUP, "values": [MARKUP, "b"]}},
        "hypotheses": {"h": {"title": MARKUP, "prior": 0.2, "advice": {"yes": MARKUP}}},
        "rules": [{"if": "a", "then": "h", "lr": {MARKUP: 9, "b": 1}, "why": MARKUP}],
    }
)
SIZES = pytest.mark.parametrize("size", [PHONE, DESKTOP], ids=["phone", "desktop"])


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="module")
def log(tmp_path_factory):
    return tmp_path_factory.mktemp("log") / "cases.jsonl"


@pytest.fixture(scope="module")
def url(log):
    """Every page is under a prefix."""
    apps = {"clinic": KB, "odd": ODD, "net": "no_internet"}
    routes = [Mount(f"/{name}", oddsmith.web_app(kb)) for name, kb in apps.items()]
    routes.append(Mount("/logged", oddsmith.web_app(KB, log=log)))
    with served(Starlette(routes=routes)) as address:
        yield address


@pytest.fixture
def visit(browser, url):
    """Opens a page, and afterwards checks that it had no error and fetched nothing else."""
    contexts, faults = [], []

    def opened(path, size=DESKTOP, **options):
        contexts.append(browser.new_context(**size, **options))
        page, address = contexts[-1].new_page(), path if "://" in path else f"{url}{path}/"
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
        page.on("request", lambda sent: sent.url != address and faults.append(sent.url))
        page.on("dialog", lambda dialog: dialog.accept())
        page.goto(address)
        return page

    yield opened
    for context in contexts:
        context.close()
    assert faults == []


def heading(page):
    return expect(page.locator("main h2:visible").first)


def answers(page):
    return json.loads(page.get_attribute("#page", "data-state"))["answers"]


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


@SIZES
def test_a_whole_consultation(visit, size):
    page = visit("clinic", size, permissions=["clipboard-read"])
    expect(page.get_by_role("link")).to_have_attribute("href", "https://example.org/fever")
    press(page, "Why this question?")
    expect(page.locator(".why")).to_contain_text("could change a decision now")
    press(page, "Yes")
    expect(page.locator(".gauge")).to_contain_text(re.compile(r"67%\s+95% interval 43% to 83%"))
    assert (page.locator(".threshold").count(), page.locator(".interval").count()) == (1, 1)
    for typed in ("390", "39"):
        page.get_by_label("How hot?").and_(page.locator("input")).fill(typed)
        press(page, "Answer")
        assert page.get_by_text("outside the range").count() == (typed == "390")
    press(page, "Red spots")
    # On a phone the panel of beliefs is out of sight, so the result has the chance too.
    verdict = ["Influenza", "Yes", "Stay in bed.", re.compile(r"Chance: \d+%")]
    expect(page.locator(".verdict > *")).to_have_text(verdict)
    press(page, re.compile("How was this worked out"))
    expect(page.locator("main")).to_contain_text("×8")
    press(page, "Summary")
    assert fits(page)
    press(page, "Copy as text")
    assert "How hot? 39 C" in page.evaluate("navigator.clipboard.readText()")
    page.emulate_media(media="print")
    assert page.locator("button:visible").count() == 0


def test_finding_changing_and_taking_back_an_answer(visit):
    page = visit("clinic", PHONE)
    press(page, "Find a question")
    page.keyboard.type("neck\n")
    expect(page.locator("main .row")).to_have_count(1)
    press(page, re.compile("neck stiff"))
    page.get_by_text("Not sure?").click()
    press(page, "Leaning no 3")
    press(page, "Yes")
    page.keyboard.type("40\n")
    heading(page).to_have_text("Which rash?")
    press(page, re.compile("a fever.*Change"))
    press(page, "No")
    expect(page.get_by_role("alert").first).to_contain_text("Set aside")
    assert answers(page) == {"stiff": "certainty -3", "fever": "no", "heat": "40"}
    press(page, re.compile("neck stiff"))
    press(page, "Take this answer back")
    assert answers(page) == {"fever": "no", "heat": "40"}
    press(page, "Undo the change")
    press(page, "Undo last answer")
    assert answers(page) == {"stiff": "certainty -3", "fever": "no"}


def test_either_of_two_answers_that_contradict_each_other_can_stand(visit):
    page = visit("clinic", PHONE)
    for question in ("neck stiff", "patient well"):
        for name in ("Find a question", re.compile(question), "Yes"):
            press(page, name)
    assert answers(page) == {"stiff": "yes"}
    press(page, re.compile("neck stiff.*Take back"))
    assert answers(page) == {"well": "yes"}


def test_by_keyboard_and_for_a_screen_reader(visit):
    page = visit("clinic")
    heading(page).to_be_focused()
    for key in ("Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.get_by_role("textbox", name="How hot?")).to_be_focused()
    expect(page.get_by_role("status")).to_contain_text("fever? yes. Influenza: decision yes")
    page.keyboard.type("38\n")
    heading(page).to_have_text("Which rash?")
    page.keyboard.press("u")
    heading(page).to_have_text("Result")
    heading(page).to_be_focused()


def test_back_forward_reload_and_two_tabs(visit, url):
    page = visit("clinic")
    other = page.context.new_page()
    other.goto(page.url)
    press(other, "No")
    press(page, "Yes")
    press(page, "Don’t know")
    for move, question in [
        (page.reload, "Which rash?"),
        (page.go_back, "How hot?"),
        (page.go_back, "Is there a fever?"),
        (page.go_forward, "How hot?"),
    ]:
        move()
        heading(page).to_have_text(question)
    assert (answers(page), answers(other)) == ({"fever": "yes"}, {"fever": "no"})
    assert (page.url, page.context.cookies()) == (f"{url}clinic/", [])


def test_a_double_click_answers_one_question(visit):
    page = visit("clinic")
    press(page, "Don’t know")
    page.get_by_role("button", name="Don’t know").dispatch_event("click", {"detail": 2})
    settle(page)
    assert answers(page) == {"fever": "unknown"}


def test_a_lost_connection_loses_no_answer(visit):
    page = visit("clinic")
    press(page, "No")
    for is_offline in (True, False):
        page.context.set_offline(is_offline)
        press(page, "none")
        assert page.get_by_text("The server did not answer").is_visible() == is_offline
    assert answers(page) == {"fever": "no", "rash": "none"}


def test_without_scripts(visit):
    page = visit("clinic", java_script_enabled=False)
    for name in ("No", "none"):
        page.get_by_role("button", name=name, exact=True).click()
    expect(page.locator(".advice")).to_have_text("Go to work.")


def test_the_pause_and_going_on(visit):
    with served(oddsmith.web_app(PAUSING)) as address:
        page = visit(address)
        press(page, "No")
        expect(page.locator("main")).to_contain_text("not a proof")
        press(page, "Go on asking")
        while page.locator(".question").count():
            press(page, "No")
        expect(page.locator(".stop")).to_contain_text("Settled")


def test_a_repair_that_works_ends_it(visit):
    page = visit("net", PHONE)
    while not page.locator(".repair").count():
        press(page, "Don’t know")
    press(page, "Yes")
    heading(page).to_have_text("Fixed")


def test_the_truth_goes_into_the_log_once(visit, log):
    page = visit("logged", PHONE)
    for name in ("No", "none"):
        press(page, name)
    assert json.loads(log.read_text())["flu"] is None
    page.get_by_label("what did the truth turn out to be").select_option("yes")
    press(page, "Record the outcome")
    expect(page.get_by_text("Recorded, with its outcome")).to_be_focused()
    page.go_back()
    press(page, "New consultation")
    (line,) = map(json.loads, log.read_text().splitlines())
    assert (line["fever"], line["log_decision_flu"], line["flu"]) == ("no", "no", "yes")


def test_authored_text_stays_text(visit):
    page = visit("odd", PHONE)
    for name in ("Why this question?", MARKUP, re.compile("How was"), "Summary", "Find a question"):
        press(page, name)
        assert MARKUP in page.inner_text("main")
        assert (page.locator("img").count(), page.title(), fits(page)) == (0, MARKUP, True)


def test_another_site_can_neither_post_nor_read_nor_frame_it(browser, url):
    frame = f'<iframe src="{url}clinic/"></iframe><form method="post" action="{url}clinic/"></form>'
    with served(Starlette(routes=[Route("/", lambda _: HTMLResponse(frame))])) as other:
        page = browser.new_page()
        page.goto(other)
        assert "fever" not in page.frames[1].content()
        reading = "url => fetch(url).then(reply => reply.text(), () => 'blocked')"
        assert page.evaluate(reading, f"{url}clinic/api/questions") == "blocked"
        with page.expect_response(f"{url}clinic/") as reply:
            page.evaluate("document.forms[0].submit()")
        assert reply.value.status == 403
        page.close()


@SIZES
def test_the_unrolled_page_works_offline_and_prints_every_step(visit, tmp_path, size):
    oddsmith.export(KB, tmp_path / "clinic.html")
    page = visit((tmp_path / "clinic.html").as_uri(), size, offline=True, java_script_enabled=False)
    for answer in ("yes", "at least 39 C", "Red spots"):
        assert page.locator(".step:visible").count() == 1
        page.get_by_role("link", name=answer, exact=True).click()
    expect(page.locator(".advice:visible")).to_have_text("Stay in bed.")
    page.go_back()
    heading(page).to_have_text("Which rash?")
    page.emulate_media(media="print")
    assert page.locator(".step:visible").count() == page.locator(".step").count() > 4
    expect(page.locator(".goes-to").first).to_be_visible()
