"""The loaded entries, and the Catalog that holds them."""
