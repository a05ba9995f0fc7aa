"""Which commands have a use for a file, so that no other waits for one to be fetched."""

import re

FILE_COMMAND = re.compile(r"\b(import|load)\b", re.IGNORECASE)
