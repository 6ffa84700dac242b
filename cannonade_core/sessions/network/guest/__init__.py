"""The side that joins: fetching the host's data, following its match, and predicting it."""
