"""The sandbox: an editor of scenarios, their battles, and the lab in the background."""

from functools import partial

from cannonade_arcade.app import App
from cannonade_arcade.sandbox.edited_scenario import EditedScenario
from cannonade_arcade.sandbox.editor import ScenarioEditor
from cannonade_arcade.sandbox.files import tell_warnings
from cannonade_core.frontend import scenario_store

__all__ = ["open_sandbox"]


def open_sandbox(app: App, scenario: str | None = None) -> None:
    """Go to the editor. Raises `UnknownName`, `Refused` or `SetupError` for a bad scenario."""
    if scenario is None:
        draft = EditedScenario.new(app.catalog)
    else:
        draft = EditedScenario(
            app.catalog, scenario_store.find(scenario, app.content, partial(tell_warnings, app))
        )
    app.show(ScenarioEditor(app, draft))
