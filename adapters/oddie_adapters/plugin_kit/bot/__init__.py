"""The bot behind `plugin check`: it plays a plugin through the public API, looking for faults."""
