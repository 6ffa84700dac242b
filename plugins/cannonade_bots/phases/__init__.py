"""What the knight does on its turn in each phase: walls, guns and battle."""
