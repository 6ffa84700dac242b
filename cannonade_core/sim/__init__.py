"""The deterministic simulation. Private: plugins import `cannonade_core.api`."""
