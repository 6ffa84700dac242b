"""The engine: no window and no game content. Plugins import `cannonade_core.api`."""
