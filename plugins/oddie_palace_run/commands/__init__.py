"""The commands of Palace Run, by subject."""
