"""Personal data: `finding` says where it is in a file, and `masking` makes a copy without it."""
