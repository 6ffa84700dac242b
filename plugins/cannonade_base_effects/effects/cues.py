"""The effects `sound`, `burst`, `beam` and `say`, which change no outcome."""

from typing import Literal

from pydantic import Field

from cannonade_core.api import (
    Beam,
    Burst,
    Catalog,
    Cause,
    Colour,
    Effect,
    Entity,
    Match,
    Notice,
    PlayerText,
    Point,
    Sound,
    SoundId,
    Text,
    Tile,
    middle,
)


class CueEffect(Effect):
    """An effect that is only seen or heard, at each target."""

    def on_entity(self, entity: Entity, cause: Cause, match: Match) -> None:
        self.show_at(entity.position(match.tick, 0.3 + 0.25 * entity.size), cause, match)

    def on_tile(self, tile: Tile, cause: Cause, match: Match) -> None:
        self.show_at(middle(tile, 0.3), cause, match)

    def show_at(self, at: Point, cause: Cause, match: Match) -> None:
        """Emit the cue for one place."""

    def in_words(self, whom: Text, catalog: Catalog) -> Text | None:
        return None


class PlaySound(CueEffect):
    """Plays a sound. In a mode's trigger that has no place, only that seat hears it."""

    id: SoundId = Field(description="The sound.")

    def show_at(self, at: Point, cause: Cause, match: Match) -> None:
        match.emit(Sound(self.id, at))

    def on_seat(self, seat: int | None, cause: Cause, match: Match) -> None:
        match.emit(Sound(self.id, seat=seat))


class ShowBurst(CueEffect):
    """Shows particles."""

    style: Literal["blast", "smoke", "dust", "splash", "fire", "sparkle"] = Field(
        default="blast", description="What they look like."
    )
    size: float = Field(default=1, ge=0.05, le=16, description="About their reach, in tiles.")
    colour: Colour | None = Field(default=None, description="In place of the style's own.")

    def show_at(self, at: Point, cause: Cause, match: Match) -> None:
        match.emit(Burst(at, self.style, self.size, self.colour))


class ShowBeam(CueEffect):
    """Draws a line of light to each target, from the bearer or from a landing."""

    style: Literal["ray", "tracer", "lightning"] = Field(default="ray", description="Its look.")
    colour: Colour = Field(default="#ffffff", description="Its colour.")
    seconds: float = Field(default=0.25, ge=0.05, le=10, description="How long it shows.")
    width: float = Field(default=0.08, ge=0.01, le=2, description="In tiles.")

    def show_at(self, at: Point, cause: Cause, match: Match) -> None:
        place = cause.bearer_now(match).centre if cause.struck is None else cause.tile
        start = (at[0], 14.0, at[2]) if place is None else middle(place, 0.8)
        match.emit(Beam(start, at, self.style, self.colour, self.seconds, self.width))


class Say(CueEffect):
    """Shows a few words over each target. In a mode's trigger they go to that seat's HUD."""

    text: PlayerText = Field(min_length=1, max_length=200, description="The words.")
    tone: Literal["plain", "good", "warning", "bad"] = Field(
        default="plain", description="Their colour."
    )

    def show_at(self, at: Point, cause: Cause, match: Match) -> None:
        match.emit(Notice(Text(self.text), (at[0], at[1] + 1, at[2]), tone=self.tone))

    def on_seat(self, seat: int | None, cause: Cause, match: Match) -> None:
        match.emit(Notice(Text(self.text), seat=seat, tone=self.tone))
