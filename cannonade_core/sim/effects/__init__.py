"""What data says of effects: the `Effect` base class, its conditions and its selections."""
