"""One module for each command of the core. What commands share is in the folder above."""
