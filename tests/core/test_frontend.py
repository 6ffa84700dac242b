import pytest

from cannonade_core import frontend


def test_every_name_can_be_imported_and_no_other():
    for name in frontend._origins():
        getattr(frontend, name)
    with pytest.raises(ImportError):
        from cannonade_core.frontend import no_such_name  # noqa: F401
