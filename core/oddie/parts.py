"""The parts from which games are put together. Each concept exists here once."""

__all__: list[str] = []
