"""A scenario being edited, with its history."""

from cannonade_arcade.editing.draft import UNTITLED, Draft
from cannonade_core.api import Catalog, Command, Match, Placement, Setup, Text
from cannonade_core.frontend import EDITING_PARAMETER, ScenarioDef, mirrored

_EDITING = {EDITING_PARAMETER: True}


class EditedScenario(Draft[Match]):
    """The scenario in the editor, with its undo history.

    Its layout is kept in a match, so that the rule set judges, fuses and encloses as in a game.
    Raises `SetupError` or `UnknownName` if the scenario cannot be laid out.
    """

    def __init__(self, catalog: Catalog, scenario: ScenarioDef, *, bare: bool = False) -> None:
        super().__init__()
        layout = None if bare else scenario.layout(catalog)
        setup = Setup(scenario.mode, 0, (), scenario.width, scenario.depth, _EDITING, (), layout)
        self.match = Match(catalog, setup, bots=False)
        self._catalog = catalog
        self._read: tuple[Match, object, ScenarioDef] | None = None
        self.saved = scenario.model_copy(update={"mode": self.match.mode.id})
        """As it was loaded or last saved."""
        self._saved_as_drawn = self._drawn()
        if bare:
            self.saved = self._saved_as_drawn

    @classmethod
    def new(cls, catalog: Catalog, size: int | None = None) -> "EditedScenario":
        """A square board with whatever the rule set begins with."""
        sides = {} if size is None else {"width": size, "depth": size}
        return cls(catalog, ScenarioDef.model_validate({"name": UNTITLED, **sides}), bare=True)

    @property
    def scenario(self) -> ScenarioDef:
        """Unchanged, it is the file's own, so that a seed gives the battle that the lab gives."""
        return self._drawn() if self.unsaved else self.saved

    @property
    def unsaved(self) -> bool:
        drawn, saved = self._drawn(), self._saved_as_drawn
        return drawn is not saved and (drawn.blue, drawn.red) != (saved.blue, saved.red)

    def mark_saved(self, scenario: ScenarioDef) -> None:
        self.saved, self._read = scenario, None
        self._saved_as_drawn = self._drawn()

    def edit(self, command: Command) -> Text | None:
        """Use a tool, or say why not."""
        reason = self.match.judge(command)
        if reason is None:
            if not self._in_stroke:
                self._remember(self.match.copy(), begins_stroke=True)
            self.match.command(command)
        return reason

    def mirror(self, seat: int) -> int:
        """Replace the other side with this one's image. Gives how many buildings found no room."""
        match, left_out = self.match, 0
        own = [placed for placed in self._layout() if placed.owner == seat]
        self._remember(match.copy())
        for entity in match.entities.owned_by(1 - seat):
            match.remove(entity)
        for placed in own:
            image = mirrored(placed, match.board.depth, match.catalog)
            if image.is_unit and not match.entities.at(image.tile):
                match.spawn_unit(image.building, image.owner, image.tile)
            elif not image.is_unit and match.fits(image.building, image.tile):
                built = match.spawn(image.building, image.owner, image.tile, turns=image.turns)
                built.storeys = image.storeys
            else:
                left_out += 1
        return left_out

    def swap(self, catalog: Catalog) -> None:
        """Take new content. A building that has vanished stays, so that no work is lost."""
        self._catalog = catalog
        self.match.swap(catalog)

    def _restore(self, version: Match) -> Match:
        replaced, self.match = self.match, version
        version.swap(self._catalog)
        return replaced

    def _layout(self) -> list[Placement]:
        return [
            Placement(e.definition.id, e.owner, e.tile, e.turns, e.storeys, e.is_unit)
            for e in self.match.entities
        ]

    def _drawn(self) -> ScenarioDef:
        """It is asked for in every frame, and changes seldom."""
        match = self.match
        stamp = (match.board.revision, [unit.id for unit in match.entities.units()])
        if self._read is None or self._read[:2] != (match, stamp):
            drawn = self.saved.with_layout(self._layout(), match.catalog)
            self._read = (match, stamp, drawn)
        return self._read[2]
