"""Playing with people at other machines: hosting, joining, the lobby and the match."""
