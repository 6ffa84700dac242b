"""The screens of campaigns: the levels, the epilogue with its reward, and the first offer."""
