"""The workbench, which F3 puts round the board of a local match."""
