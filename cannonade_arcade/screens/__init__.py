"""The menus, one file a screen."""
