"""The running processes: the settings that each has in force, and the workers' heartbeats."""
