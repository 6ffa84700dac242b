"""Board geometry that any bot can use: rings, breaches, and where a piece fits."""
