"""The one-line language of expressions, texts and effects. It knows nothing of sheets."""
