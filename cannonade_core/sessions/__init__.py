"""Sessions: what stands between a screen and the match that it shows."""
