"""The screens that can be opened from anywhere, one to a file, and the parts that they share."""
