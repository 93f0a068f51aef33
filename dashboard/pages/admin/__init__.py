"""The pages that only admins may use."""
