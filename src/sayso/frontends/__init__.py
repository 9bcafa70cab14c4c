"""The front doors. They hold no logic of their own, and share one `Session`."""
