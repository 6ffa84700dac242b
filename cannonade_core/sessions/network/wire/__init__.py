"""How hosts and guests reach each other: invites, encrypted links, messages and the relay."""
