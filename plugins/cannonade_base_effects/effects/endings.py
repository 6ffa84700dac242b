"""The effects `win` and `lose`."""

from typing import ClassVar

from pydantic import Field

from cannonade_core.api import Catalog, Cause, Effect, Match, PlayerText, Text

# What bots take it to be worth, in points of damage.
_THE_MATCH = 10_000


class Ending(Effect):
    """An effect that decides a seat's fate. All those of one tick are settled together."""

    reason: PlayerText | None = Field(
        default=None, max_length=200, description="For the end screen."
    )

    def _declare(self, seat: int | None, won: bool, match: Match) -> None:
        match.declare(seat, won=won, reason=Text(self.reason) if self.reason else None)


class Win(Ending):
    """Ends the match, won by the seat's team. If nobody wins, every seat has lost."""

    wins: ClassVar[bool] = True

    def on_seat(self, seat: int | None, cause: Cause, match: Match) -> None:
        self._declare(seat, True, match)

    def harm(self, catalog: Catalog) -> float:
        return -_THE_MATCH

    # Translators: what an effect does, in the book, after "it".
    def in_words(self, whom: Text, catalog: Catalog) -> Text | None:
        return Text("wins the match")


class Lose(Ending):
    """Puts the seat out. The match ends once no two teams are left."""

    def on_seat(self, seat: int | None, cause: Cause, match: Match) -> None:
        self._declare(seat, False, match)

    def harm(self, catalog: Catalog) -> float:
        return _THE_MATCH

    # Translators: what an effect does, in the book, after "it".
    def in_words(self, whom: Text, catalog: Catalog) -> Text | None:
        return Text("loses the match")
