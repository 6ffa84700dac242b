"""Text for players."""

from pydantic_core import CoreSchema, core_schema


class Text:
    """A template and its arguments, kept apart so that it can be translated.

    `Text("{n} parts left", n=3)`. Without arguments the template is shown as it is.
    """

    __slots__ = ("arguments", "template")

    def __init__(self, template: str, /, **arguments: "str | float | Text") -> None:
        self.template = template
        self.arguments = arguments

    def __str__(self) -> str:
        if not self.arguments:
            return self.template
        try:
            return self.template.format_map(self.arguments)
        except (LookupError, ValueError, TypeError, AttributeError):
            return self.template

    @classmethod
    def __get_pydantic_core_schema__(cls, source: type, handler: object) -> CoreSchema:
        def printable(text: Text) -> Text:
            str(text)
            return text

        instance = core_schema.is_instance_schema(cls)
        return core_schema.no_info_after_validator_function(printable, instance)

    def __repr__(self) -> str:
        return f"Text({str(self)!r})"

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Text)
            and self.template == other.template
            and self.arguments == other.arguments
        )

    def __hash__(self) -> int:
        return hash(self.template)
