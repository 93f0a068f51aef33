"""What mail costs, and where that is heading."""
