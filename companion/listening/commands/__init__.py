"""What can be said to the companion, and what it means."""
