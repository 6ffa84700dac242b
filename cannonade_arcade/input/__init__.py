"""Keys, the mouse and controllers: reading them, and what each button is bound to."""
