"""Background duties, each a function that makes a single pass."""
