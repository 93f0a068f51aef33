"""People, keys and the record of what they did."""
