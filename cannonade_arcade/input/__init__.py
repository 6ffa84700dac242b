"""From keys, the mouse and controllers to what a person means by them."""
