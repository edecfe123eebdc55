"""The Discord front end: commands, buttons and messages. No SQL and no contest rules."""
