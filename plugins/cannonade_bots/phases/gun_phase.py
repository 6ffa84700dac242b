"""The gun phase: choosing what to make, finding it a site, and laying it out step by step."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import islice
from math import inf, sqrt

from cannonade_bots.base import Project, RingBot, Step
from cannonade_bots.phases.designs import (
    ANY,
    Design,
    balance,
    damage_rate,
    designs,
    draw_chances,
    shot_rate,
    uses_supply,
)
from cannonade_bots.phases.sites import best_sites
from cannonade_bots.planner.holdings import own_buildings, walls_decide
from cannonade_bots.planner.survey import BitSurvey
from cannonade_core.api import (
    BuildingDef,
    Command,
    Hand,
    Layout,
    Match,
    Placement,
    Role,
    Tile,
    square,
    ticks,
)

_DESIGNS_TRIED, _SUPPLIERS_AT_ONCE = 4, 4
# Discards in a row, after which it no longer expects to place anything.
_DISCARDS_TRIED = 6
# It wants guns for this many times the shots that it fires, since hits slow them.
_SPARE_SHOTS = 1.5
# A little below that of a heavy cannon.
_AID_APPEAL = 70.0


class GunTurn:
    """One turn of a bot that holds a building."""

    def __init__(self, bot: RingBot, seat: int, match: Match, hand: Hand) -> None:
        self.bot, self.seat, self.match, self.hand = bot, seat, match, hand
        self.state, self.random = bot.state(seat, match), bot.random(seat, match)
        self.interval = ticks(bot.build_interval)
        self.allowance = match.rules.allowance(seat, match)
        ends = match.phase.ends
        self.actions = inf if ends is None else (ends - match.tick - 1) // self.interval + 1

    def act(self) -> int:
        """Place or discard the building, and give the ticks until the next turn."""
        state = self.state
        if not self.allowance and all(self._cost(name) for name in self.chances):
            return self.interval
        state.projects = [project for project in state.projects if self._possible(project)]
        if not any(map(self._advance, list(state.projects))) and not self._begin():
            self._discard()
        else:
            state.misses = 0
        return self.interval

    def appeal(self, design: Design) -> float:
        """How much it wants a building that is no supplier; 0 is not at all."""
        product = design.product
        if Role.FIRES in product.roles:
            # Shots a second are few, so one big gun is worth more than its weight in small ones.
            return (
                sqrt(max(1, damage_rate(product, self.match))) * min(max(1, design.parts), 4) ** 2
            )
        guns = sum(Role.FIRES in building.roles for building in self.planned)
        aids = sum(Role.FIRES not in b.roles and bool(b.behaviours) for b in self.planned)
        armed = any(Role.FIRES in other.product.roles for other in self.designs)
        return _AID_APPEAL if guns > 2 * aids or not armed else 0.0

    def _by_lot(self, options: list[Design]) -> Iterator[Design]:
        """The designs in the order in which it tries them: by lot, so that its arsenal varies."""
        weights = [self.appeal(design) for design in options]
        while any(weights):
            index = self.random.weighted(range(len(options)), weights)
            weights[index] = 0
            yield options[index]

    @cached_property
    def survey(self) -> BitSurvey:
        """The board."""
        return BitSurvey.of(self.seat, self.match)

    @cached_property
    def chances(self) -> dict[str, float]:
        """The chance of each draw, among them whatever is in hand."""
        chances = draw_chances(self.match)
        return chances if self.hand.id in chances else {self.hand.id: 1.0}

    @cached_property
    def designs(self) -> list[Design]:
        """All that it could make."""
        return designs(self.match, self.chances)

    @cached_property
    def planned(self) -> list[BuildingDef]:
        """What it will have once its projects are finished."""
        sites = {tile for _, steps in self.state.projects for _, tile in steps}
        standing = [
            e.definition.id for e in own_buildings(self.seat, self.match) if e.tile not in sites
        ]
        names = standing + [product for product, _ in self.state.projects]
        known = self.match.catalog.of(BuildingDef)
        return [known[name] for name in names if name in known]

    @cached_property
    def _needs_shots(self) -> bool:
        """Whether to fuse nothing yet. Any shot fells a wall, so there more guns beat bigger."""
        if not (self.match.stock.recipes and walls_decide(self.match)):
            return False
        dealt = (self.match.catalog.get(BuildingDef, name) for name in self.chances)
        too_slow = sum(map(shot_rate, self.planned)) < _SPARE_SHOTS / self.bot.fire_interval
        return too_slow and any(Role.FIRES in building.roles for building in dealt)

    def _begin(self) -> bool:
        """Start on something that the building in hand is part of, and on its suppliers."""
        lacking = self._suppliers([])
        if lacking and self._commit(lacking):
            return True
        options = [d for d in self.designs if self._uses_hand(d) and not _only_supplies(d.product)]
        spare = self.allowance - self._parts(self.state.projects) + len(self._loose)
        hurried = self.actions <= self.allowance
        options = [design for design in options if design.parts <= spare or hurried]
        made = [d for d in options if d.product.id != self.hand.id and not self._needs_shots]
        dealt = [d for d in options if d.product.id == self.hand.id and self.appeal(d)]
        for design in [*islice(self._by_lot(made), _DESIGNS_TRIED), *dealt]:
            suppliers = self._suppliers([design])
            if suppliers is not None and self._commit([*suppliers, design]):
                return True
        # In the last seconds a gun in hand is worth more than a plan, unless that is for supply.
        idle = any(building.lacks for building in own_buildings(self.seat, self.match))
        if dealt and hurried and not idle and not dealt[0].product.consumes:
            project = self._site(dealt[0], self.state.projects)
            return project is not None and self._place_step(project)
        return False

    def _suppliers(self, more: list[Design]) -> list[Design] | None:
        """What must be built to feed all that is planned and these too; None if nothing can."""
        suppliers: list[Design] = []
        if not uses_supply(self.match):
            return suppliers
        for _ in range(_SUPPLIERS_AT_ONCE):
            pool = balance([*self.planned, *(design.product for design in more + suppliers)])
            short = next((name for name in pool if pool[name] < 0), None)
            if short is None:
                return suppliers
            makers = [design for design in self.designs if design.product.produces.get(short)]
            if not makers:
                break
            parts = [d.parts * -(pool[short] // d.product.produces[short]) for d in makers]
            suppliers.append(makers[parts.index(min(parts))])
        return None

    def _commit(self, wanted: list[Design]) -> bool:
        """Take on these designs if there are sites, parts and time, and the hand goes into one."""
        projects = list(self.state.projects)
        for design in wanted:
            project = self._site(design, projects)
            if project is None:
                return False
            projects.append(project)
        fresh = projects[len(self.state.projects) :]
        if not self._affordable(projects) or not any(map(self._steps_for_hand, fresh)):
            return False
        before, self.state.projects = self.state.projects, projects
        if any(map(self._advance, fresh)):
            return True
        self.state.projects = before
        return False

    def _affordable(self, projects: list[Project]) -> bool:
        needed = Counter(name for project in projects for name, _ in self._pending(project))
        if needed[self.hand.id]:
            needed[self.hand.id] -= 1
        draws = [count / self.chances.get(name, 1) for name, count in needed.items()]
        in_time = max(needed.total(), *draws) <= self.actions
        return in_time and self._parts(projects) <= self.allowance

    def _parts(self, projects: list[Project]) -> int:
        """What it takes to finish these projects."""
        return sum(self._cost(name) for project in projects for name, _ in self._pending(project))

    def _cost(self, name: str) -> int:
        building = self.match.catalog.of(BuildingDef).get(name)
        return 1 if building is None else building.cost

    def _site(self, design: Design, others: list[Project]) -> Project | None:
        """A design laid out at the best site that takes it."""
        grid = self.survey.grid
        reserved = grid.bits([tile for _, steps in others for _, tile in steps])
        loose = grid.bits(self._loose)
        for corner in best_sites(design, reserved, loose, self.survey, self.seat, self.match):
            for layout in design.layouts:
                steps = self._laid_out(layout, corner, design.product.size)
                if steps is not None:
                    return design.product.id, steps
        return None

    def _laid_out(self, layout: Layout, corner: Tile, size: int) -> list[Step] | None:
        steps = [(name, (corner[0] + dx, corner[1] + dz)) for name, (dx, dz) in layout]
        if len(steps) == 1:
            (name, tile), tiles = steps[0], square(corner, size)
            refused = self.match.judge(Command(self.seat, "place", tile)) is not None
            mine = name == self.hand.id
            if mine and self._needs_shots and not refused:
                refused = self.match.fusion(Placement(name, self.seat, tile)) is not None
            return None if (mine and refused) or not self._closed(tiles) else steps
        # Any corner of a 2 x 2 can be its last. In a larger layout the last step is what fuses it.
        if size == 2:
            steps.sort(key=lambda step: not self._stands(step))
        return steps if self._possible(("", steps)) else None

    def _closed(self, tiles: Iterable[Tile]) -> bool:
        board, survey = self.match.board, self.survey
        return all(tile in board and survey.grid.has(survey.yard, tile) for tile in tiles)

    @cached_property
    def _loose(self) -> list[Tile]:
        ingredients = self.match.stock.ingredients
        if not ingredients:
            return []
        return [
            e.tile for e in own_buildings(self.seat, self.match) if e.definition.id in ingredients
        ]

    def _possible(self, project: Project) -> bool:
        """Whether each step stands or has a tile waiting for it, on closed ground."""
        product, steps = project
        if product and product not in self.match.catalog.of(BuildingDef):
            return False
        *first, (_, last) = steps
        tiles = [step[1] for step in first if not self._stands(step)]
        if all(last != tile for _, tile in first):
            tiles.append(last)
        return self._closed(tiles) and not self.survey.grid.has(self.survey.outside, last)

    def _stands(self, step: Step) -> bool:
        entity = self.match.entities.at(step[1])
        if entity is None or entity.owner != self.seat:
            return False
        return self._serves(entity.definition.id, step[0])

    def _serves(self, building: str, wanted: str) -> bool:
        return building == wanted or (wanted == ANY and building in self.match.stock.ingredients)

    def _pending(self, project: Project) -> list[Step]:
        *first, last = project[1]
        return [*(step for step in first if not self._stands(step)), last]

    def _uses_hand(self, design: Design) -> bool:
        return any(self._serves(self.hand.id, name) for name, _ in design.layouts[0])

    def _steps_for_hand(self, project: Project) -> list[Step]:
        *first, last = self._pending(project)
        return [step for step in first or [last] if self._serves(self.hand.id, step[0])]

    def _advance(self, project: Project) -> bool:
        """Put the building into a project. One that needs it and cannot take it is given up."""
        if not self._steps_for_hand(project):
            return False
        finishing = len(self._pending(project)) == 1
        if finishing and self._misfires(project):
            return False
        placed = self._place_step(project)
        if finishing or not placed:
            self.state.projects = [other for other in self.state.projects if other is not project]
        return placed

    def _misfires(self, project: Project) -> bool:
        """Whether the last step would make something else, for which no supply is planned."""
        product, steps = project
        if not uses_supply(self.match):
            return False
        fusion = self.match.fusion(Placement(self.hand.id, self.seat, steps[-1][1]))
        if fusion is None or fusion.product == product:
            return False
        return bool(self.match.catalog.get(BuildingDef, fusion.product).consumes)

    def _place_step(self, project: Project) -> bool:
        finishing, survey = len(self._pending(project)) == 1, self.survey

        def walls_beside(tile: Tile) -> int:
            return (survey.blockers & survey.grid.square((tile[0] - 1, tile[1] - 1), 3)).bit_count()

        # Those furthest from a wall go first, before others cut them off from it.
        for tile in sorted((tile for _, tile in self._steps_for_hand(project)), key=walls_beside):
            early = not finishing and self.match.fusion(Placement(self.hand.id, self.seat, tile))
            if not early and self.match.command(Command(self.seat, "place", tile)) is None:
                return True
        return False

    def _discard(self) -> None:
        """Wait for another building, or offer to end the phase if none is likely to serve."""
        self.state.misses += 1
        hopeful = len(self.chances) > 1 and self.allowance and self.survey.yard
        done = not hopeful or self.state.misses > _DISCARDS_TRIED
        if not (done and self.bot._offer_to_end_phase(self.seat, self.match)) and hopeful:
            self.match.command(Command(self.seat, "discard"))


def _only_supplies(building: BuildingDef) -> bool:
    return bool(building.produces) and not building.behaviours
