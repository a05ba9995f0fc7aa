"""Everything that touches the world. Private: only the `oddie` command is a promise."""
