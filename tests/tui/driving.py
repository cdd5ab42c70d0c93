"""Drives the full-screen interface as a user does: by keys and clicks, reading the screen."""

import asyncio
from contextlib import asynccontextmanager
from functools import wraps
from unittest.mock import patch

from textual import events

import oddsmith
from oddsmith.consultation.interactive import InteractiveConsultation
from oddsmith.tui import type_ahead
from oddsmith.tui.app import ConsultApp
from tests.consultation.awkward import loaded

SMALL, LARGE = (80, 24), (140, 40)

_KEY_NAMES = {"/": "slash", "?": "question_mark", "-": "minus", "+": "plus", " ": "space"}


def driven(test):
    """Lets pytest run a coroutine."""

    @wraps(test)
    def run(*arguments, **keywords):
        asyncio.run(test(*arguments, **keywords))

    return run


class User:
    def __init__(self, pilot, interview):
        self.pilot = pilot
        self.interview = interview

    @property
    def lines(self):
        return [strip.text for strip in self.pilot.app.screen._compositor.render_strips()]

    @property
    def screen(self):
        """What is visible, as running text without the frames."""
        return " ".join(" ".join(self.lines).translate(dict.fromkeys(map(ord, "│─"), " ")).split())

    @property
    def answers(self):
        return self.interview.answers

    async def wait(self):
        await self.pilot.pause()
        await self.pilot.app.workers.wait_for_complete()
        await self.pilot.pause()
        await self.pilot.pause()

    async def press(self, *keys):
        """Each key once the screen has caught up with the last."""
        for key in keys:
            self.burst(key)
            await self.wait()

    def burst(self, *keys):
        """All at once, as from a paste or a slow connection."""
        for key in keys:
            character = key if len(key) == 1 else None
            self.pilot.app.post_message(events.Key(_KEY_NAMES.get(key, key), character))

    async def type(self, *keys):
        self.burst(*keys)
        await self.wait()

    async def click(self, text, times=1):
        """On the lowest place where `text` is shown."""
        rows = [row for row, line in enumerate(self.lines) if text in line]
        assert rows, f"{text!r} is not in\n" + "\n".join(self.lines)
        await self.pilot.click(offset=(self.lines[rows[-1]].index(text), rows[-1]), times=times)
        await self.wait()


@asynccontextmanager
async def consulting(base, size=SMALL, given=(), save=None, quiet=0, is_logged=False, **keywords):
    """Unlike a person, this user takes a question in as soon as it is painted."""
    kb = oddsmith.load(base) if isinstance(base, str) else loaded(base)
    interview = InteractiveConsultation(kb, dict(given).items(), **keywords)
    if save:
        interview.keep_saving(save)
    with patch.multiple(type_ahead, SECONDS_TO_SEE=0, SECONDS_OF_QUIET=quiet):
        async with ConsultApp(interview, is_logged).run_test(size=size) as pilot:
            user = User(pilot, interview)
            await user.wait()
            yield user
