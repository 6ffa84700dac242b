"""What changes during a match: the board, entities, alarms and random streams."""
