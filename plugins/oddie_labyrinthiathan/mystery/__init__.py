"""The mystery, which outlasts its travellers."""
