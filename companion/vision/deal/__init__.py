"""From the cards in view to a target and a hand."""
