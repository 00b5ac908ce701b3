"""Trains the listener's adapter and speller: python -m models.listening FOLDER. See docs/reference/listening.md."""
