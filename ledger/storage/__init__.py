"""The database: connections, migrations, totals and backups."""
