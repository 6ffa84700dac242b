"""A match in the window: its screen, its HUD and the people who play it."""
