"""From flags and settings to a game that is ready to run."""
