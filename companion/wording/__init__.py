"""All that is said at the table, in sentences that are written for the ear."""
