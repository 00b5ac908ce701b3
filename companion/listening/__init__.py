"""Hands-free play: from the microphone to the referee's actions. Only the child process loads the speech model."""
