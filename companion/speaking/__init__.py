"""What the companion says, and the speaker that says it."""
