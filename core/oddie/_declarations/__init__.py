"""What a plugin declares: commands, systems, saved state, settings and front ends."""
