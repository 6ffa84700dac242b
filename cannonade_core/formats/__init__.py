"""Models and sounds as plain data, so that they validate without a window."""
