"""The list of addresses that must not be mailed."""
