"""One round: its start, its clock, calls, declarations, the answer, and undoing a move."""
