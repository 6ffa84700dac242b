import pytest

from cannonade_core.api import Match, Placement, Setup
from cannonade_core.sessions.workbench.session import WorkbenchSession


@pytest.fixture(scope="session")
def duel():
    """Opens the workbench on a battle in which a person has a cannon, and a bot has one."""

    def start(content, gun="base:cannon", *, opened=True):
        layout = (
            Placement("base:castle", 0, (1, 1)),
            Placement(gun, 0, (6, 2)),
            Placement("base:castle", 1, (1, 12)),
            Placement("base:cannon", 1, (6, 12)),
            Placement("base:wall", 1, (9, 12)),
        )
        setup = Setup("base:sandbox", 1, ("human",), 16, 16, layout=layout)
        session = WorkbenchSession(Match(content.catalog, setup), content)
        if opened:
            session.open_workbench()
        return session

    return start
