"""Text on the screen: its language, its fonts, and its layout in lines."""
