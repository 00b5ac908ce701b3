"""The game around the rounds: its players, its scores, its start and its end."""
