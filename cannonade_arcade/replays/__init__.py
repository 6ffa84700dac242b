"""Recordings in the window: their list, the viewer, and going on from one."""
