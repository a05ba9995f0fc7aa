"""What every chat network needs: queues, the courier, pacing, splitting, limits and settings."""
