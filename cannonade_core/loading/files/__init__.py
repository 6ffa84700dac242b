"""Reading a mod's files from a folder, a zip or memory, and parsing their TOML."""
