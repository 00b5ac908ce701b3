"""From a request in any words, typed or spoken, to a true reply or a move."""
