"""What the sandbox and the map editor share: undo, strokes, saving and their keys."""
