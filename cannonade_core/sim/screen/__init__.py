"""What a screen asks of a match: questions that change nothing, and their checked answers."""
