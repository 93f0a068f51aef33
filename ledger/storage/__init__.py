"""The database: connections, migrations, totals, retention and backups."""
