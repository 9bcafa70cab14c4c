"""Makes the changed copy of a file. Its new text stays marked until it is written."""
