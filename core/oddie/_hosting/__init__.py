"""What a program needs to run Oddie: the hooks, the catalogue of plugins, and front ends."""
