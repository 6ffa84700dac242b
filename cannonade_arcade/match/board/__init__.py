"""The board in the window: its view, the labels over it, and where the camera goes."""
