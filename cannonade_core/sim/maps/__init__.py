"""Maps that are drawn as text: reading them, fitting them to a mode, and laying them out."""
