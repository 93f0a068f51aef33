"""What is known of an email and its copies, and what may follow from it."""
