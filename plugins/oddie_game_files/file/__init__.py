"""The file as it is written: its shape, its lines and the games that it extends."""
