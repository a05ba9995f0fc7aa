"""The parts from which games are put together. `oddie.parts` publishes them."""
