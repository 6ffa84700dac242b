"""Pages that open over the menu, a match or the sandbox alike."""
