"""The panel beside the editor: the terms of a battle, Play, Run, and what a run has found."""

import contextlib
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import NamedTuple

from cannonade_arcade.app import App
from cannonade_arcade.pictures import seat_colour
from cannonade_arcade.sandbox.background_run import BackgroundRun
from cannonade_arcade.sandbox.battle import show_battle
from cannonade_arcade.sandbox.battle_list import BattleList
from cannonade_arcade.sandbox.edited_scenario import EditedScenario
from cannonade_arcade.sandbox.scoreboard import paint_scoreboard
from cannonade_arcade.sandbox.side_names import SIDE_NAMES
from cannonade_arcade.seeds import fresh_seed
from cannonade_arcade.ui import Rect, Ui, theme
from cannonade_core.api import SetupError, Text, UnknownName
from cannonade_core.frontend import (
    DRAW,
    SIDES,
    BadCall,
    Battle,
    BattleTerms,
    Experiment,
    Row,
    default_limit,
    lab_summary,
    target_choices,
)


class _Pairing(NamedTuple):
    person: bool
    red_fires: bool


_PAIRINGS: Mapping[_Pairing, Text] = {
    _Pairing(False, True): Text("AI vs AI"),
    _Pairing(True, True): Text("Player vs AI"),
    _Pairing(True, False): Text("Player vs dormant AI"),
    _Pairing(False, False): Text("AI vs dormant AI"),
}
_LIMITS = (15, 30, 60, 120, 180, 300, 600)
_SEEDS = {
    count: Text.plural("{n} seed", "{n} seeds", count)
    for count in (5, 10, 20, 50, 100, 200, 500, 1000)
}
_ROW = 31


class LabPanel:
    """The panel that plays or runs the scenario which `draft` returns, and shows the results."""

    def __init__(self, app: App, draft: Callable[[], EditedScenario]) -> None:
        self._app, self._draft = app, draft
        self._pairing = next(iter(_PAIRINGS))
        self._targets: list[str | None] = [None, None]
        self._limit: float | None = None
        self._seeds = 50
        self.trial: BackgroundRun | None = None

    def update(self) -> None:
        if self.trial and self.trial.running:
            self.trial.update()
            self._tell_failure(self.trial)

    def close(self) -> None:
        if self.trial:
            self.trial.stop()

    def compose(self, ui: Ui, panel: Rect) -> None:
        self._paint_terms(ui, panel)
        ui.button(panel.cut_top(40, 10), Text("Play"), self._play, style="primary", icon="play")
        ui.heading(panel, Text("Lab"))
        seeds, run = panel.cut_top(36, 8).columns(2, 8)
        seeds.width, run.x, run.width = seeds.width + 30, run.x + 30, run.width - 30
        choose = partial(setattr, self, "_seeds")
        ui.choice(seeds, Text("Seeds"), _SEEDS, self._seeds, choose, labelled=False)
        trial = self.trial
        if trial and trial.running:
            ui.button(run, Text("Cancel"), partial(self._cancel, trial), style="danger", key="run")
        else:
            ui.button(run, Text("Run"), self._run, key="run")
        if trial:
            self._paint_trial(ui, panel, trial)
        else:
            about = Text(
                "Run has bots play each seed from both sides, and counts which layout wins."
            )
            ui.paragraph(panel, about, theme.ASIDE, theme.FAINT_INK)

    def _paint_terms(self, ui: Ui, panel: Rect) -> None:
        mode = self._draft().match.mode
        choose = partial(setattr, self, "_pairing")
        ui.choice(
            panel.cut_top(_ROW, 4), Text("Match"), _PAIRINGS, self._pairing, choose, labelled=False
        )
        for side, name in enumerate(SIDE_NAMES):
            targets = target_choices(self._app.catalog, mode, side)
            choices = {each: Text.of_key(each, capital=True) for each in targets}
            if choices:
                target = self._targets[side] or next(iter(choices))
                aim = partial(self._targets.__setitem__, side)
                # Translators: before what the side shoots at, such as "Guns".
                label = Text("{side} aims", side=name)
                ui.choice(panel.cut_top(_ROW, 4), label, choices, target, aim)
        if (usual := default_limit(mode)) is not None:
            limits = {float(n): Text("{seconds:g} s", seconds=n) for n in sorted({*_LIMITS, usual})}
            limit = partial(setattr, self, "_limit")
            ui.choice(
                panel.cut_top(_ROW, 8), Text("Time limit"), limits, self._limit or usual, limit
            )

    def _paint_trial(self, ui: Ui, panel: Rect, trial: BackgroundRun) -> None:
        tally, study = trial.tally, trial.study
        if trial.running:
            footer = panel.cut_bottom(36, 6)
            count = Text.plural(
                "{played} of {n} battle",
                "{played} of {n} battles",
                n=trial.experiment.size,
                played=study.played,
            )
            ui.label(footer.cut_top(22, 2), count, theme.SMALL, align="centre")
            ui.bar(footer.cut_top(10), study.played / trial.experiment.size)
        else:
            listed = partial(self._list_battles, trial)
            ui.button(
                panel.cut_bottom(36, 6), Text("Watch a battle…"), listed, enabled=bool(trial.rows)
            )
        names = (*SIDE_NAMES, Text.in_context("nobody won", "Draw"))
        with ui.scroll(panel, "results") as column:
            for side, winner in enumerate((*SIDES, DRAW)):
                row, share = column.cut_top(20, 2), tally.winners[winner] / max(tally.battles, 1)
                ui.label(row.cut_left(64, 4), names[side], theme.SMALL_STRONG)
                figure = Text("{share:.0%}", share=share)
                ui.label(row.cut_right(42, 6), figure, theme.SMALL_STRONG, align="right")
                colour = theme.FAINT_INK if winner == DRAW else seat_colour(side)
                ui.bar(row.inset(0, 3), share, colour)
            for text, colour in self._remarks(trial):
                ui.paragraph(column, text, theme.SMALL, colour)
            column.cut_top(4)

            def mean(side: int, statistic: str) -> Text:
                return Text("{n:.1f}", n=tally.mean(side, statistic))

            title = Text("Mean of {n}", n=tally.battles)
            paint_scoreboard(ui, column, title, trial.experiment.statistics, mean, 19)

    def _remarks(self, trial: BackgroundRun) -> list[tuple[Text, theme.Colour]]:
        remarks, study, tally = [], trial.study, trial.tally
        if tally.battles and study.repeats.passed is not False:
            low, high = tally.share.interval
            words = Text("Blue's share: {mean:.1%} ({low:.0%} to {high:.0%})")
            share = words.with_arguments(mean=tally.share.mean, low=low, high=high)
            remarks.append((share, theme.INK))
        if study.played and not trial.running:
            colour = theme.RED if study.doubt(tally) else theme.INK
            remarks.append((lab_summary.verdict(study, tally), colour))
        if faulted := study.faults.games:
            remarks.append((Text("Not counted, for a fault: {n}. See F2.", n=faulted), theme.RED))
        ran, now = trial.experiment.scenario, self._draft().scenario
        if (ran.blue, ran.red) != (now.blue, now.red) or trial.catalog is not self._app.catalog:
            remarks.append((Text("Changed since: run it again."), theme.AMBER))
        return remarks

    def _experiment(self, seeds: range, *, person: bool) -> Experiment:
        targets = (self._targets[0], self._targets[1])
        terms = BattleTerms((not person, self._pairing.red_fires), targets, self._limit)
        return Experiment(self._app.catalog, self._draft().scenario, terms, seeds)

    def _play(self) -> None:
        seed, person = fresh_seed(), self._pairing.person
        with self._refusing(Text("The battle cannot start")):
            experiment = self._experiment(range(seed, seed + 1), person=person)
            note = Text("{pairing}, seed {n}", pairing=_PAIRINGS[self._pairing], n=seed)
            self._fight(experiment, Battle(seed), 0 if person else None, note, self._play)

    def _run(self) -> None:
        with self._refusing(Text("The lab cannot start")):
            experiment = self._experiment(range(1, self._seeds + 1), person=False)
            self.trial = BackgroundRun(self._app.content, experiment)

    def _cancel(self, trial: BackgroundRun) -> None:
        trial.stop()
        self._tell_failure(trial)

    def _list_battles(self, trial: BackgroundRun) -> None:
        self._app.push(BattleList(self._app, trial.rows, partial(self._watch, trial)))

    def _watch(self, trial: BackgroundRun, row: Row) -> None:
        note = Text("Seed {n} of the last run", n=row.battle.seed)
        if row.battle.swapped:
            note = Text("{battle}, swapped: red has blue's layout", battle=note)
        with self._refusing(Text("The battle cannot start")):
            self._fight(trial.experiment, row.battle, None, note, partial(self._watch, trial, row))

    def _fight(
        self,
        experiment: Experiment,
        battle: Battle,
        person: int | None,
        note: Text,
        again: Callable[[], object],
    ) -> None:
        show_battle(self._app, experiment.start(battle), again, person, note)

    def _tell_failure(self, trial: BackgroundRun) -> None:
        if trial.failure:
            self._app.notifications.say_error(Text("The run went wrong"), trial.failure)

    @contextlib.contextmanager
    def _refusing(self, title: Text) -> Iterator[None]:
        try:
            yield
        except (BadCall, SetupError, UnknownName) as error:
            self._app.notifications.say_error(title, error)
            self._app.audio.play("refused")
