"""Small immutable values that the whole simulation uses: tiles, ticks, text and events."""
