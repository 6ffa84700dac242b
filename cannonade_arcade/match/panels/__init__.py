"""What a game adds to the match screen: its panels, the pause menu and the ending."""
