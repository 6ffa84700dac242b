"""What is only there to be seen: particles, debris, collapses and the looks of statuses."""
