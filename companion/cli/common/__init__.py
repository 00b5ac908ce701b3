"""What the commands share: their options, help, input and output."""
