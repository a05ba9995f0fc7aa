"""Combat: all declare in turn, all roll at once, and the fastest resolves first."""
