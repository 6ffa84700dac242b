"""Every problem, as the validator would list them."""

from cannonade_arcade.screen import Screen
from cannonade_arcade.ui import Ui, theme
from cannonade_arcade.ui.notifications import counted
from cannonade_arcade.ui.problem_card import paint_card, paint_stack
from cannonade_core.api import Text

_MOST = 100


class ProblemsScreen(Screen):
    """The list that F2 opens. It follows each save."""

    dims = lists_problems = True

    def compose(self, ui: Ui) -> None:
        problems = self.app.problems
        page = ui.page(Text("Problems"), 940, 620)
        footer = page.cut_bottom(46, 16)
        with ui.scroll(page, "problems", readable=True) as column:
            for problem in problems[:_MOST]:
                paint_card(ui, column, problem)
                paint_stack(ui, column, problem)
            if len(problems) > _MOST:
                rest = Text("`cannonade validate` lists the other {n}.", n=len(problems) - _MOST)
                ui.paragraph(column, rest, theme.ASIDE, theme.FAINT_INK)
        if not problems:
            ui.label(page, Text("Nothing is wrong."), theme.HEADING, theme.GREEN, "centre")
        ui.button(footer.cut_left(160, 14), Text("Back"), self.app.pop)
        ui.button(
            footer.cut_right(160, 14), Text.in_context("verb", "Reload"), self.app.mods.reload
        )
        if problems:
            note = Text("{problems}. The list follows each save.", problems=counted(problems))
            ui.label(footer, note, theme.ASIDE, theme.FAINT_INK, "centre")
