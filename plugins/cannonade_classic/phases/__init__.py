"""The phases of a Classic match: their sequence, and the rules of each."""
