"""Travellers, companions and foes."""
