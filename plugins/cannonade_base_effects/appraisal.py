"""A rough price for a status in points of damage, by which bots judge what gives it."""

from collections.abc import Mapping

from cannonade_core.api import Catalog, Effect, StatusDef

# What it is worth to halve or to double one of a thing's numbers for a few seconds.
_A_DOUBLING = 15.0
_USUAL_SECONDS, _LONGEST_SECONDS = 5.0, 10.0
# A modifier's `plus` is weighed as if the number were this.
_USUAL_NUMBER = 10.0
_BETTER_LOW = ("reload", "damage_taken", "slowdown", "cooldown", "every", "min_range")
_BETTER_LOW_ENDINGS = ("_time", "_interval", "_delay", "_seconds")


def harm_of_status(status: StatusDef, catalog: Catalog, seconds: float | None = None) -> float:
    """The harm of one stack to its bearer. Below 0, it helps."""
    lasts = min(seconds or status.seconds or _LONGEST_SECONDS, _LONGEST_SECONDS)
    weight = 2.0 * status.idles
    for name, written in status.modifiers.items():
        for number, change in (
            written.items() if isinstance(written, Mapping) else [(name, written)]
        ):
            factor = max(0.25, min(change.times + change.plus / _USUAL_NUMBER, 4))
            doublings = factor - 1 if factor > 1 else 1 - 1 / factor
            is_better_low = number in _BETTER_LOW or number.endswith(_BETTER_LOW_ENDINGS)
            weight += doublings if is_better_low else -doublings
    harm = weight * _A_DOUBLING * lasts / _USUAL_SECONDS
    for lent in status.behaviours.values():
        every, effects = getattr(lent, "every", None), getattr(lent, "effects", {})
        on_bearer = [e for e in effects.values() if isinstance(e, Effect) and e.to is None]
        harm += direct_harm(on_bearer, catalog) * (lasts / every if every else 1)
    return harm


def direct_harm(effects: list[Effect], catalog: Catalog) -> float:
    """The harm of the effects that name no status or projectile, which could be their own."""
    harm = 0.0
    for effect in effects:
        if not getattr(effect, "leads_on", False):
            harm += effect.harm(catalog)
    return harm
