"""SQLite for an event loop: connections, migrations and backups. It knows no contest rule."""
