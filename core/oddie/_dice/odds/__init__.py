"""Exact odds. A roll's tree is walked twice: once to estimate the work, and once to do it."""
