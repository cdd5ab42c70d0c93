"""The full-screen consultation."""

from typing import ClassVar

from textual import events
from textual.app import App
from textual.binding import Binding, BindingType

from oddsmith.consultation.interactive import InteractiveConsultation
from oddsmith.tui.main_screen import MainScreen


class ConsultApp(App[bool]):
    """It gives True if the user left to have the case logged, and then to take the next."""

    TITLE = "oddsmith"
    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    HORIZONTAL_BREAKPOINTS = [(0, "narrow"), (130, "wide")]  # noqa: RUF012
    # With priority, because a text box would take Ctrl+C to mean copy.
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+c,ctrl+q", "quit", show=False, priority=True)
    ]

    def __init__(self, interview: InteractiveConsultation, is_logged: bool = False) -> None:
        super().__init__()
        self._interview, self._is_logged = interview, is_logged
        self.animation_level = "none"

    def get_default_screen(self) -> MainScreen:
        self.main_screen = MainScreen(self._interview, self._is_logged)
        return self.main_screen

    async def on_event(self, event: events.Event) -> None:
        # Answer keys are read here, where they arrive in the order typed. Widgets get them later
        # and in any order: the `u` of `/sound` could answer unknown before `/` opens the search.
        if isinstance(event, events.Key) and not event.is_forwarded:
            screen = self.screen
            if isinstance(screen, MainScreen) and screen.take(event):
                return
        await super().on_event(event)

    def simulate_key(self, key: str) -> None:
        """A click on the footer is a command, even while letters would be a number's unit."""
        if isinstance(self.screen, MainScreen):
            self.screen.panel.clear()
        super().simulate_key(key)
