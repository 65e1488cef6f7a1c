"""The `ecsgame` command, one file for each subcommand."""
