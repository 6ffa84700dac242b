"""The ground, the shore and the decorations on them."""
