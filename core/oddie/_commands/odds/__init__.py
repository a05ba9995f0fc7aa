"""What the dice may do, and what they have done: `odds` and `stats`."""

from oddie._commands.odds import forecast, stats

COMMANDS = [forecast.odds, stats.stats]
