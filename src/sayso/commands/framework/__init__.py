"""How a command is declared, parsed, checked and rehearsed."""
