"""What needs a person, and how an incident ended."""
