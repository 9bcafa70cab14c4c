"""One module for each way to start sayso that is not a command on files."""
