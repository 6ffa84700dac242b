"""The maps from which the ground and the shore are painted."""
