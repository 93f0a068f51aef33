"""The running processes, and the settings that each has in force."""
