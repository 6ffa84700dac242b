"""What the fields of a model can hold, and validation errors in the words of a TOML file."""
