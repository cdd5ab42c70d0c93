"""Whole consultations by keyboard alone."""

import threading

import oddsmith
from oddsmith.consultation.interactive import InteractiveConsultation
from oddsmith.inference.one_case import Conclusions
from tests.consultation.awkward import (
    CLASHING,
    MARKED_UP,
    MARKUP_AS_SHOWN,
    choice,
    many_goals,
    signs,
)
from tests.reports.bases import causes
from tests.tui.driving import LARGE, consulting, driven


@driven
async def test_a_whole_consultation_with_every_kind_of_question():
    async with consulting("car_wont_start", order="file", prove=True) as user:
        assert "Does the engine turn over at its usual speed?" in user.screen
        assert "listen for the steady whirr" in user.screen
        assert "? Help q Quit" in user.screen
        await user.press("n")
        assert "3 rapid clicks" in user.screen
        await user.press("3", "4", "-", "2")
        assert "Type a number from 0 to 16 V" in user.screen
        await user.type(*"118", "enter")
        assert "outside the range 0 to 16 V" in user.screen
        await user.type("backspace", *".8 V", "enter")
        await user.type(*"p30", "enter")
        given = {
            "cranks": "no",
            "sound": "rapid clicks",
            "lights_dim": "certainty 4",
            "left_on": "certainty -2",
            "voltage": "11.8",
            "corroded_terminals": "30%",
        }
        assert user.answers == given
        while "Summary" not in user.screen:
            await user.press("u")
        belief = oddsmith.infer(user.interview.kb, given)["fault"].probability["battery"]
        assert f"Belief {100 * belief:.3g}%" in user.screen
        assert "Settled after" in user.screen
        assert "Charge the battery" in user.screen


@driven
async def test_why_and_how_leave_the_question_waiting():
    async with consulting("chest_pain", given={"diabetes": "yes"}, prove=True) as user:
        assert "prior 10%" in user.screen
        assert "Discharge 2% Test 60% Treat" in user.screen
        await user.type(*"/st_depression", "enter")
        await user.press("w")
        # Odds of 1:9, times 1.4, times 5.3 or 0.79.
        assert "yes stays Test (belief 45.2%) no stays Test (belief 10.9%)" in user.screen
        assert "source: Fanaroff et al., JAMA 2015" in user.screen
        await user.press("y", "escape", "y", "h")
        assert "×5.3" in user.screen
        assert "Does the ECG show ST depression? yes" in user.screen
        assert user.answers == {"diabetes": "yes", "st_depression": "yes"}


@driven
async def test_answers_are_changed_withdrawn_undone_and_restarted(tmp_path):
    saved = tmp_path / "case.yaml"
    async with consulting(signs(5), order="file", save=saved) as user:
        await user.press("y", "n", "a", "down", "enter")
        assert "Is sign 1 there? Now: yes" in user.screen
        await user.press("n")
        assert user.answers == {"s1": "no", "s2": "no"}
        await user.press("a", "enter", "x")
        assert user.answers == {"s1": "no"}
        await user.press("z")
        assert oddsmith.Consultation(user.interview.kb, resume=saved).answers == user.answers
        await user.press("r", "1")
        assert "0 of 5 answered · saved" in user.screen
        await user.press("ctrl+z")
        assert user.answers == {"s1": "no", "s2": "no"}


@driven
async def test_a_restart_hands_a_finished_consultation_over_to_be_logged():
    async with consulting(signs(5), order="file", is_logged=True) as user:
        await user.press("y", "r", "1", "n", "f", "r")
        assert "1 Record it, and start the next" in user.screen
        await user.press("1")
    assert (user.pilot.app.return_value, user.answers) == (True, {"s1": "no"})


@driven
async def test_the_user_may_finish_early_or_go_on_past_each_stop():
    async with consulting(signs(7), order="file", stop_at="85%") as user:
        await user.press("f")
        assert "Finished early" in user.screen
        await user.press("g")
        while "Summary" not in user.screen:
            await user.press("y")
        assert "That is an estimate" in user.screen
        assert len(user.answers) < 4
        await user.press("g")
        while "Summary" not in user.screen:
            await user.press("y")
        assert "Settled after 4 of 7 questions" in user.screen
        await user.press("g")
        assert "Question 5 · optional" in user.screen
        await user.press("n", "n", "n", "g")
        assert "No open question could move a belief." in user.screen


@driven
async def test_a_contradiction_names_both_answers_and_takes_one_back():
    async with consulting(CLASHING, given={"proof": "yes"}) as user:
        await user.type(*"/alibi", "enter")
        await user.press("y", "enter")
        assert "1 Is there proof? yes 2 Is there an alibi? yes" in user.screen
        await user.press("2")
        assert user.answers == {"proof": "yes"}
        await user.press("y", "1")
        assert user.answers == {"alibi": "yes"}
        assert "Decision no" in user.screen


@driven
async def test_keys_typed_while_the_planner_works_answer_nothing(monkeypatch):
    async with consulting(signs(5), order="file") as user:
        may_end, plan = threading.Event(), InteractiveConsultation.question_after
        monkeypatch.setattr(
            InteractiveConsultation, "question_after", lambda *a: may_end.wait(20) and plan(*a)
        )
        user.burst("y", "n", "n", "3")
        while "Choosing the next question" not in user.screen:
            await user.pilot.pause(0.05)
        assert "75% ▲" in user.screen
        user.burst("n")
        may_end.set()
        await user.wait()
        assert user.answers == {"s1": "yes"}
        assert "Is sign 2 there?" in user.screen
        assert "Keys typed before this question appeared were ignored" in user.screen


@driven
async def test_the_tail_of_an_ignored_run_is_ignored_too():
    async with consulting(signs(5), order="file", quiet=60) as user:
        await user.type(*"yes-")
        await user.press("3")
        assert user.answers == {"s1": "yes"}
        assert "Is sign 2 there?" in user.screen


@driven
async def test_a_half_typed_number_leaves_ways_to_skip_undo_and_quit():
    async with consulting("iron_deficiency") as user:
        await user.type(*"12 mg/q", "enter")
        assert "not a number in µg/L" in user.screen
        await user.press("escape", "u")
        assert user.answers == {"ferritin": "unknown"}
        await user.press("ctrl+z", "1", "ctrl+c")
        assert user.answers == {}
        assert user.pilot.app.return_code == 0


@driven
async def test_forty_values_fit_a_small_screen():
    values = [f"kind {chr(97 + n // 26)}{chr(97 + n % 26)}" for n in range(40)]
    async with consulting(choice(*values)) as user:
        assert all(f"{n} {value}" in user.screen for n, value in enumerate(values, 1))
        await user.type("3", "7")
        assert user.answers == {"kind": values[36]}
        await user.press("z")
        await user.type("down", "down", "right", "enter")
        assert user.answers == {"kind": values[9]}  # In columns of eight.


@driven
async def test_ninety_goals_are_ranked_and_scroll():
    async with consulting(many_goals(), order="file", prove=True) as user:
        await user.press("y")
        assert "15 of 90 goals settled" in user.screen
        assert user.screen.index("g84") < user.screen.index("g78")
        await user.press("tab", "end")
        assert "g84" not in user.screen
        await user.press("enter")
        assert "How the odds of g1 moved" in user.screen


@driven
async def test_a_long_question_scrolls_and_keeps_its_keys_in_view():
    document = signs(1)
    document["evidence"]["s1"] = "Is this " + "very " * 200 + "long indeed?"
    async with consulting(document) as user:
        assert "y Yes n No" in user.screen
        assert "long indeed?" not in user.screen
        await user.press("pagedown")
        assert "indeed?" in user.screen


@driven
async def test_authored_text_is_shown_as_it_is():
    async with consulting(MARKED_UP, LARGE, order="file") as user:
        shown = user.screen
        for keys in (["w"], ["escape", "1"], ["h"], ["escape", "a"], ["escape", "?"], ["q", "5"]):
            await user.press(*keys)
            shown += user.screen
        await user.press("enter")
        shown += user.screen
        assert [c for c in "TDQHVGAWS" if f"{c} {MARKUP_AS_SHOWN}" not in shown] == []
        assert "5 [ppm]" in shown
        assert "\x1b" not in shown


@driven
async def test_no_meaning_rests_on_colour(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with consulting(signs(3), LARGE, order="file") as user:
        await user.press("n")
        assert "25% ▼ no not settled" in user.screen
        await user.press("n")
        assert "10% ▼ no ✓ settled" in user.screen
        assert "Against ×0.333 Is sign 1 there? no" in user.screen


@driven
async def test_saving_the_summary_replaces_no_other_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "summary.md").write_text("Mine")
    async with consulting(signs(1), given={"s1": "yes"}) as user:
        await user.type("s", *"summary.md", "enter")
        assert "summary.md exists" in user.screen
        await user.press("escape", "s", "enter")
        assert "Saved the summary to summary-2.md" in user.screen
    assert (tmp_path / "summary.md").read_text() == "Mine"
    assert "- Advice: Act now." in (tmp_path / "summary-2.md").read_text()


@driven
async def test_refused_answers_and_failed_saves_are_told(tmp_path):
    saved = tmp_path / "folder" / "case.yaml"
    saved.parent.mkdir()
    saved.write_text("answers: {s1: yes, gone: no}")
    async with consulting(signs(5), resume=saved, save=saved) as user:
        assert "the saved answer gone=no is not used" in user.screen
        saved.unlink()
        saved.parent.rmdir()
        await user.press("enter", "y")
        assert "2 of 5 answered · NOT SAVED" in user.screen
        saved.parent.mkdir()
        await user.press("n")
        assert "3 of 5 answered · saved" in user.screen


@driven
async def test_eight_hundred_values_show_the_leading_few_and_any_can_be_found():
    async with consulting(causes(800), order="file", given={"s2": "yes"}, prove=True) as user:
        assert "and 794 others" in user.screen
        await user.type("v", *"c777", "enter")
        await user.wait()
        assert "For and against c777" in user.screen
        assert "Against ×0.125 Is sign 2 there? yes" in user.screen
        await user.press("right")
        assert "For and against c778" in user.screen
        await user.press("escape")
        await user.click("c3 ")
        assert "For and against c3 " in user.screen


@driven
async def test_a_slow_page_leaves_the_keys_working(monkeypatch):
    async with consulting(signs(5), order="file") as user:
        may_end = threading.Event()
        monkeypatch.setattr("oddsmith.tui.main_screen.how", lambda *_: may_end.wait(20) and [])
        user.burst("h")
        while "Working it out" not in user.screen:
            await user.pilot.pause(0.05)
        user.burst("escape")
        while "Working it out" in user.screen:
            await user.pilot.pause(0.05)
        may_end.set()
        await user.wait()
        await user.press("y")
        assert user.answers == {"s1": "yes"}


@driven
async def test_no_conclusion_is_worked_out_where_it_would_freeze_the_screen(monkeypatch):
    threads, conclude = [], Conclusions._conclude
    monkeypatch.setattr(
        Conclusions,
        "_conclude",
        lambda *a: threads.append(threading.current_thread()) or conclude(*a),
    )
    async with consulting(causes(30), order="file", prove=True) as user:
        await user.press("n", "h", "escape", "v", "enter", "escape", "z", "f")
    assert threads
    assert threading.main_thread() not in threads
