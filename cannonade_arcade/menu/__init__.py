"""The main menu and the set-up of a match: the screens that lead to all others."""
