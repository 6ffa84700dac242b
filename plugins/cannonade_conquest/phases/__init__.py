"""The phases of a Conquest round: their sequence, and the rules of each."""
