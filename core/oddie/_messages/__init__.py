"""Structured messages: what is said, to whom, and how it reads as plain text."""
