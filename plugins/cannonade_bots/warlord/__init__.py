"""The warlord's wall and battle turns, which subclass the knight's and look further ahead."""
