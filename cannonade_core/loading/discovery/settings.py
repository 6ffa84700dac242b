"""A mod's settings: how mod.toml declares one, and which values it takes."""

import math
from collections.abc import Iterator, Mapping
from decimal import Decimal

from pydantic import Field

from cannonade_core.loading import limits
from cannonade_core.loading.wording import Key, Message, listed, spelt
from cannonade_core.sim.content.catalog import SettingValue
from cannonade_core.sim.values.definition import Definition, PlayerText
from cannonade_core.sim.values.text import LabelKey
from cannonade_core.spelling import did_you_mean, suggestion

SETTINGS = "settings"
"""The table in mod.toml, and the first word of a path such as `settings.gun.power`."""

_MOST_STEPS = 100
_SWITCH_WORDS = {"true": True, "on": True, "yes": True, "false": False, "off": False, "no": False}


class Unfit(ValueError):
    """A setting does not take a value, or there is no such setting."""

    def __init__(self, code: str, text: str, hint: str | None = None) -> None:
        super().__init__(f"{text}; {hint}" if hint else text)
        self.message = Message(code, text, hint)


class Setting(Definition):
    """A value of a mod that the player chooses."""

    name: LabelKey = Field(default="", description="What the Mods screen calls it.")
    description: PlayerText = Field(default="", description="What it changes, in a sentence.")
    default: bool | int | float | str = Field(
        description="Its value until the player chooses: a number, a boolean or text."
    )
    min: int | float | None = Field(default=None, description="A number's least value.")
    max: int | float | None = Field(default=None, description="A number's greatest value.")
    step: int | float | None = Field(
        default=None, description="How far one press moves a number on the Mods screen."
    )
    choices: tuple[LabelKey, ...] = Field(
        default=(), max_length=limits.CHOICES, description="The values that text may have."
    )

    @property
    def is_number(self) -> bool:
        """Whether it is a number, and not a boolean or text."""
        return not isinstance(self.default, bool | str)

    @property
    def is_whole(self) -> bool:
        """Whether it is a number, and none of its numbers is written with a point."""
        numbers = (self.default, self.min, self.max, self.step)
        return self.is_number and not any(isinstance(number, float) for number in numbers)

    @property
    def allowed(self) -> str:
        """The values that it takes, in words."""
        if self.is_number:
            noun = "a whole number" if self.is_whole else "a number"
            return f"{noun} from {spelt(self.min)} to {spelt(self.max)}"
        return listed([spelt(value) for value in self.extremes], "or")

    @property
    def extremes(self) -> tuple[SettingValue, ...]:
        """Each choice, both booleans, or a number's two ends."""
        if self.is_number:
            return tuple(map(self._number, self._ends))
        return self.choices or (True, False)

    @property
    def offered(self) -> tuple[SettingValue, ...]:
        """The values that the Mods screen steps through, in order."""
        if not self.is_number:
            return self.extremes
        # In decimal, so that 0.1 three times is 0.3.
        low, high = (Decimal(repr(end)) for end in self._ends)
        step, start = Decimal(repr(self.step or 0)), low
        if not step or (high - low) / step > 10 * _MOST_STEPS:
            step = Decimal(10) ** math.ceil(((high - low) / _MOST_STEPS).log10())
            step = max(step, Decimal(1)) if self.is_whole else step
            start = math.ceil(low / step) * step
        stops = (start + step * count for count in range(int((high - start) / step) + 1))
        values = {*self.extremes, self.checked(self.default), *map(self._number, stops)}
        return tuple(sorted(values))

    def checked(self, value: object, name: str = "it") -> SettingValue:
        """Return a value in the setting's own type. Raises `Unfit`, which calls it `name`."""
        code, hint = "wrong-type", None
        if isinstance(self.default, bool):
            if isinstance(value, bool):
                return value
        elif isinstance(self.default, str):
            # On a command line, the choice "2" looks like a number.
            if (text := value if isinstance(value, str) else spelt(value)) in self.choices:
                return text
            code, hint = "bad-value", did_you_mean(text, self.choices)
        elif isinstance(value, int | float) and not isinstance(value, bool):
            low, high = self._ends
            if not low <= value <= high:
                code = "out-of-range"
            elif value == int(value) or not self.is_whole:
                return self._number(value)
        raise Unfit(code, f"{name} must be {self.allowed}, not {spelt(value)}", hint)

    def parsed(self, text: str, name: str) -> SettingValue:
        """Return the value that was typed on a command line. Raises `Unfit`."""
        value: object = text if text in self.choices else text.strip("\"'")
        if isinstance(self.default, bool):
            value = _SWITCH_WORDS.get(text.lower(), text)
        elif self.is_number:
            try:
                value = int(text) if text.lstrip("+-").isdecimal() else float(text)
            except ValueError:
                value = text
        return self.checked(value, name)

    def flaws(self) -> Iterator[tuple[Key, Message]]:
        """Yield each key that does not go with the others, with what is wrong."""
        noun = "a boolean" if isinstance(self.default, bool) else "text"
        if not self.is_number:
            for key in sorted(self.model_fields_set & {"min", "max", "step"}):
                text = f'only a number has "{key}", and this default is {noun}'
                is_quoted = str(self.default).replace(".", "").lstrip("-").isdecimal()
                hint = "leave out the default's quotes" if is_quoted else "remove this line"
                yield (key,), Message("unknown-key", text, hint)
                return
        if self.choices and not isinstance(self.default, str):
            text = 'only text has "choices"'
            yield ("choices",), Message("unknown-key", text, "put the default in quotes")
        elif isinstance(self.default, str) and not self.choices:
            hint = f'write: choices = [{spelt(self.default)}, "..."]'
            hint = "for a boolean, leave out the quotes" if self.default in _SWITCH_WORDS else hint
            yield ("default",), Message("missing-key", 'text needs "choices"', hint)
        elif len(set(self.choices)) < len(self.choices):
            yield ("choices",), Message("bad-value", "a choice is listed twice", "remove one")
        elif self.is_number and (self.min is None or self.max is None):
            text, hint = 'a number needs "min" and "max"', "add its least and its greatest value"
            yield ("default",), Message("missing-key", text, hint)
        elif self.is_number and self._ends[0] >= self._ends[1]:
            text = f"max must be more than min, which is {spelt(self.min)}"
            yield ("max",), Message("out-of-range", text, "raise max, or lower min")
        elif self.step is not None and self.step <= 0:
            yield ("step",), Message("out-of-range", "step must be more than 0", "or leave it out")
        else:
            try:
                self.checked(self.default, "the default")
            except Unfit as unfit:
                hint = "change it, or " + ("add it to choices" if self.choices else "the range")
                yield ("default",), unfit.message._replace(hint=unfit.message.hint or hint)

    @property
    def _ends(self) -> tuple[float, float]:
        return self.min or 0, self.max or 0

    def _number(self, value: float | Decimal) -> float:
        return int(value) if self.is_whole else float(value)


def find_setting(declared: Mapping[str, Mapping[str, Setting]], mod: str, name: str) -> Setting:
    """Return one of the settings that each mod has `declared`. Raises `Unfit`."""
    if not declared.get(mod):
        text = f'"{mod}" has no settings' if mod in declared else f'there is no mod "{mod}"'
        others = [other for other, settings in declared.items() if settings]
        raise Unfit("unknown-setting", text, suggestion(mod, others, "mods with settings"))
    if name not in declared[mod]:
        text = f'"{mod}" has no setting {spelt(name)}'
        raise Unfit("unknown-setting", text, suggestion(name, declared[mod], "settings"))
    return declared[mod][name]
