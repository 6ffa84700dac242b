"""Online play: a host that orders the commands, and guests that predict their own."""
