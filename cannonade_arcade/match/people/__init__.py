"""The people who play at this machine: their cursors, their buttons and their prompts."""
