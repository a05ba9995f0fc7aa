"""A game file, checked and made ready to play."""
