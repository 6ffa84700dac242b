"""The KIND argument of `list` and `explain`: a folder, a registry of mechanics, or settings."""

from typing import TYPE_CHECKING

from cannonade_core.cli.output import WrongCall

if TYPE_CHECKING:
    from cannonade_core.loading import Content


def kinds_of(content: "Content") -> list[str]:
    """All kinds, those that plugins add too."""
    from cannonade_core.sim.content.entries import MECHANIC_KINDS

    kinds = (*content.kinds, *(base.registry for base in MECHANIC_KINDS), "settings")
    return list(dict.fromkeys(kinds))


def find_kind(content: "Content", word: str) -> str:
    """The kind that a word means, in the singular too. Raises `WrongCall`."""
    from cannonade_core.loading.wording import singular
    from cannonade_core.spelling import closest

    def squeezed(text: str) -> str:
        return "".join(filter(str.isalnum, text.lower())).replace("behavior", "behaviour")

    kinds = kinds_of(content)
    for kind in kinds:
        if squeezed(word) in (squeezed(kind), squeezed(singular(kind))):
            return kind
    best = closest(word, kinds)
    hint = f'did you mean "{best}"?' if best else f"the kinds are: {', '.join(kinds)}"
    raise WrongCall(f'there is no kind "{word}"', hint)
