"""Names by which rule sets, bots and the game's tools cooperate without importing each other."""

EDITING_PARAMETER = "editing"
"""The rule set's boolean parameter that the sandbox sets while a layout is being edited."""

TARGETS_PARAMETER = "targets"
"""The strategy's parameter that says what a bot shoots at. The lab's `--targets` sets it."""

LIMIT_OPTION = "limit"
"""The key of `RuleSet.options` for a battle's length in seconds. The lab's `--limit` sets it."""

STAND_IN = "stand_in"
"""The tag of the bot that takes a person's seat where no person can."""

LADDER = "ladder"
"""The tag of the bots that a player beats in turn. A bot does not inherit it."""

INTRODUCTION = "introduction"
"""The tag of the campaign that the game offers at its first start."""

BEST_SCORES = "best_scores"
"""The tag of a mode that keeps a table of the first seat's best scores."""

SCORE = "score"
"""The counter that is a seat's score."""

TAKE_OFFER = "offer/take"
"""The action of the command that takes a choice of an offer. Its value is the choice's label."""

HOME_LAYER = "map/home"
"""The board's layer that has the seat whose home ground a drawn map says each tile is."""


def zone_layer(zone: str) -> str:
    """The name of the board's layer that is above 0 in a zone of the map."""
    return f"zone/{zone}"
