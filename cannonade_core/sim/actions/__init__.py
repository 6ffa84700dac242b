"""The operations that change a match: placing, damaging, firing and supplying."""
