from cannonade_core.api import hookimpl

from .bouncing import Bouncing
from .infantry import Barracks, March
from .mine import Mine
from .row import Row


@hookimpl
def cannonade_behaviours():
    return {"mine": Mine, "barracks": Barracks, "march": March}


@hookimpl
def cannonade_recipes():
    return {"row": Row}


@hookimpl
def cannonade_projectile_kinds():
    return {"bouncing": Bouncing}
