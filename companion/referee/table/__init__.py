"""The cards on the table: what their moving means, and putting them right."""
