"""What every command promises: the report, exit codes, errors, languages, logs."""
