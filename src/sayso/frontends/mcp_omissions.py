"""The commands that the MCP server does not list, though its door would let them through."""

# Clients cap their tools at about 40. Each of these says what an agent uses in its place.
LEFT_OUT = {
    "cd": "paths from /",
    "pwd": "paths from /",
    "clear": "",
    "date": "",
    "uname": "",
    "log": "",
    "open": "cat",
    "exec": "",
    "help": "tools/list",
    "tree": "find",
    "wc": "cat",
    "flatten": "mv",
    "redo": "",
    "fieldcheck check-rules": "fieldcheck_validate",
    "fieldcheck add": "write",
    "routine show": "routine_list",
    "routine schedule": "routine_save",
    "routine skip": "",
    "du": "find",
}
