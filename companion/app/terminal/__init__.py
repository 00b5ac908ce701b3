"""The game in a terminal or a pipe: what is shown, and what is typed."""
