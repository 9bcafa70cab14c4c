"""Two versions of one table: its columns, its key, its rows and its cells."""
