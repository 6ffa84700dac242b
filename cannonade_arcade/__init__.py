"""The window: screens, input, renderer and audio. Private: mods need none of it."""
