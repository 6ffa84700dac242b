"""Carrying out effects in a match: their queue, statuses, offers, endings and what lasts."""
