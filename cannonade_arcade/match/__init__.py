"""A match in the window: its clock, its HUD and the people who play it."""
