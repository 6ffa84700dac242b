"""The parts with which a match is set up, at this machine or in a lobby."""
