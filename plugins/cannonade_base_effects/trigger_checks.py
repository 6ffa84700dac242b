"""What the validator says of a trigger that is wrong, or that could never run."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from cannonade_base_effects import occasions
from cannonade_base_effects.walker import Walker
from cannonade_core.api import Catalog, EntityDef, Objection, Role, StatusDef
from cannonade_core.unstable import hint_for_button, suggestion

if TYPE_CHECKING:
    from cannonade_base_effects.trigger import Trigger

_NEVER = "never-runs"
_WITHOUT_OTHER = (
    "placed",
    "fused",
    "healed",
    "fired",
    "enclosed",
    "opened",
    "captured",
    "phase",
    "intercepted",
)
_OF_NO_ENTITY = (occasions.PHASE, occasions.PRESSED, occasions.APPLIED, occasions.EXPIRED)


def objections(trigger: "Trigger", entry: Any, catalog: Catalog) -> Iterator[Objection]:
    """Everything that is wrong with a trigger in an entry."""
    on = trigger.on
    if on is None and trigger.every is None:
        yield Objection("", "nothing sets it off", 'add on = "destroyed", or every = 5', _NEVER)
    elif on is not None and trigger.every is not None:
        yield Objection("every", "it has both on and every", "keep one, or write two triggers")
    elif on is not None and on not in occasions.BUILT_IN:
        yield from _unknown_event(on, catalog)
    else:
        yield from _misplaced(trigger, entry)
    yield from _key(trigger)
    if not trigger.effects:
        hint = "add one, such as effects.damage = { amount = 5 }"
        yield Objection("", "the trigger has no effects", hint, "no-effect", "warning")
    if trigger.when is not None and trigger.when.chance == 0:
        yield Objection("when.chance", "a chance of 0 never holds", None, _NEVER, "warning")
    yield from _aimless(trigger, entry)


def _unknown_event(on: str, catalog: Catalog) -> Iterator[Objection]:
    fitting = occasions.named_by_plugin(on, catalog.events)
    if len(fitting) > 1:
        hint = "write its full name, with the id of its mod and a colon"
        yield Objection("on", f'several plugins name an event "{on}"', hint, "ambiguous-name")
    elif not fitting:
        known = [*occasions.BUILT_IN, *(full.partition(":")[2] for full in catalog.events)]
        hint = suggestion(on, known, "events") or f"the events are: {', '.join(known)}"
        yield Objection("on", f'there is no event "{on}"', hint, "unknown-id")


def _misplaced(trigger: "Trigger", entry: Any) -> Iterator[Objection]:
    on = trigger.on
    if on in (occasions.APPLIED, occasions.EXPIRED) and not isinstance(entry, StatusDef):
        hint = "move the trigger to a file in statuses/"
        yield Objection("on", f'only a status is "{on}"', hint, _NEVER)
    elif on is None or on in _OF_NO_ENTITY:
        if trigger.of is not None:
            hint = "remove it, or choose what the effects act on with `to`"
            yield Objection("of", "this trigger hears no entity's events", hint, "no-effect")
    elif trigger.of is not None:
        return
    elif isinstance(entry, EntityDef):
        # Only a warning, since a child may inherit a trigger that it has no use for.
        if lack := _lack(on, entry):
            yield Objection("on", f'"{on}" never happens: {lack[0]}', lack[1], _NEVER, "warning")
    elif not isinstance(entry, StatusDef):
        hint = 'say whose, such as of = { side = "enemy", roles = ["castle"] }'
        yield Objection("on", f'"{on}" is an event of an entity', hint, _NEVER)
    elif on in ("placed", "fused"):
        message = f'nothing has a status yet when it is "{on}"'
        yield Objection("on", message, 'did you mean "applied"?', _NEVER)


def _lack(on: str, entry: EntityDef) -> tuple[str, str] | None:
    """What an entity lacks for an event, and the fix."""
    if on == "fired" and Role.FIRES not in entry.roles:
        return f"{entry.id} has no weapon", "add one, such as [behaviours.cannon]"
    if on == "intercepted" and Role.DEFENDS not in entry.roles:
        return f"{entry.id} stops no shots", "add [behaviours.shield] or [behaviours.flak]"
    if on == "arrived" and not any(isinstance(b, Walker) for b in entry.behaviours.values()):
        return f"{entry.id} does not walk", "make it a unit with [behaviours.walker]"
    if on == "fused" and not getattr(entry, "recipes", None):
        return f"{entry.id} has no recipe", 'add one, or write on = "placed"'
    if on in ("damaged", "healed") and Role.IMMUNE in entry.roles:
        return f"{entry.id} is immune", "remove [behaviours.immune]"
    if on == "damaged" and entry.health == 1 and Role.STACKS not in entry.roles:
        return f"{entry.id} survives no blow", 'raise its health, or write on = "destroyed"'
    return None


def _key(trigger: "Trigger") -> Iterator[Objection]:
    if trigger.on != occasions.PRESSED:
        for name in ("key", "label"):
            if getattr(trigger, name) is not None:
                message = f"{name} is only for a trigger that is pressed"
                yield Objection(name, message, 'write on = "pressed"', "no-effect", "warning")
    elif trigger.key is None:
        yield Objection("on", "it has no key to press", 'add key = "g"', _NEVER)
    elif (hint := hint_for_button(trigger.key)) is not None:
        yield Objection("key", f'there is no key "{trigger.key}"', hint, _NEVER)


def _aimless(trigger: "Trigger", entry: Any) -> Iterator[Objection]:
    """Effects that would never find a target."""
    if isinstance(entry, StatusDef) or trigger.of is not None:
        return
    has_other = trigger.on is not None and trigger.on not in _WITHOUT_OTHER
    for label, effect in trigger.effects.items():
        key = f"effects.{label}"
        if getattr(effect, "like", None) == "other" and not has_other:
            hint = 'name what to make, with building = "..." or unit = "..."'
            yield Objection(f"{key}.like", "this event has no other entity", hint, _NEVER)
        if effect.to is not None:
            if effect.to.around == "other" and not has_other:
                hint = 'select by radius, or with around = "board"'
                yield Objection(f"{key}.to.around", "this event has no other entity", hint, _NEVER)
        elif not isinstance(entry, EntityDef):
            if not effect.acts_on("on_seat") and trigger.on != occasions.PRESSED:
                hint = 'say what, such as to = { side = "own", roles = ["castle"] }'
                yield Objection(
                    key, "it has nothing to act on, as a mode stands nowhere", hint, _NEVER
                )
        elif trigger.on == "destroyed" and not any(map(effect.acts_on, ("on_tile", "on_seat"))):
            hint = "say what it acts on, such as to = { radius = 1 }"
            yield Objection(key, "it would act on its bearer, which is gone", hint, _NEVER)
