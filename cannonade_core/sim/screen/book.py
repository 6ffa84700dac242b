"""What a building's effects do, in a player's words, made from its data."""

from collections.abc import Iterator, Mapping
from functools import partial

from cannonade_core.sim.content.catalog import Catalog
from cannonade_core.sim.content.entries import EntityDef, ProjectileDef
from cannonade_core.sim.content.status import Modifier, StatusDef
from cannonade_core.sim.effects.effect import effects_in_words
from cannonade_core.sim.faults.blame import attempt
from cannonade_core.sim.mechanics.behaviour import Behaviour, Weapon
from cannonade_core.sim.values.text import Text, key_in_words


def book_lines(definition: EntityDef, catalog: Catalog) -> list[Text]:
    """A sentence for each trigger, aura and shot with effects, and for each status named."""
    lines = [line for b in definition.behaviours.values() for line in _lines_of(b, catalog)]
    unexplained = {Text(status.name): status for status in catalog.of(StatusDef).values()}
    # The list grows as it is read, since one status may lead to another.
    for line in lines:
        for words in list(_phrases(line)):
            if (status := unexplained.pop(words, None)) is not None:
                lines.extend(status_lines(status, catalog))
    return lines


# Translators: what a status does to the thing that has it, in the book.
def status_lines(status: StatusDef, catalog: Catalog) -> list[Text]:
    """What a status does to its bearer."""
    parts = [Text("does not work")] if status.idles else []
    for name, written in status.modifiers.items():
        for number, modifier in (
            written.items() if isinstance(written, Mapping) else [(name, written)]
        ):
            parts += _modifier_in_words(number, modifier)
    if parts and status.stacks > 1:
        parts.append(
            Text.plural("for up to {n} stack", "for each of up to {n} stacks", status.stacks)
        )
    sentences = [Text("{words}.", words=Text.listed(parts))] if parts else []
    sentences += [line for b in status.behaviours.values() for line in _lines_of(b, catalog)]
    if not sentences and status.description:
        sentences = [Text(status.description)]
    return [Text("{status}: {words}", status=Text(status.name), words=words) for words in sentences]


# Translators: how a status changes a {number} such as "reload" or "health".
def _modifier_in_words(name: str, modifier: Modifier) -> Iterator[Text]:
    number = Text(key_in_words(name))
    if modifier.times != 1:
        yield Text("{number} times {factor:g}", number=number, factor=modifier.times)
    if modifier.plus:
        yield Text("{number} {amount:+g}", number=number, amount=modifier.plus)


def _lines_of(behaviour: Behaviour, catalog: Catalog) -> list[Text]:
    """A fault in a mod's words costs only its lines."""
    return attempt(partial(_unguarded_lines, behaviour, catalog), list[Text]())


def _unguarded_lines(behaviour: Behaviour, catalog: Catalog) -> list[Text]:
    lines = [line for line in behaviour.book_lines(catalog) if isinstance(line, Text)]
    if isinstance(behaviour, Weapon):
        shot = catalog.of(ProjectileDef).get(behaviour.firepower().projectile or "")
        # Translators: the target of a shot, as in "deals 5 damage to what it hits".
        if shot and (words := effects_in_words(shot.effects, Text("what it hits"), catalog)):
            # Translators: {words} is what the shot does, such as "deals 5 damage to what it hits".
            lines.append(Text("Its shot {words}.", words=words))
    return lines


def _phrases(text: Text) -> Iterator[Text]:
    yield text
    for argument in text.arguments.values():
        if isinstance(argument, Text):
            yield from _phrases(argument)
