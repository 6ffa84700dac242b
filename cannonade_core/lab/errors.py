"""The exception for a request that the lab cannot carry out."""


class BadCall(ValueError):
    """A run or a value was asked for that cannot be. The message is for the user."""
