"""Playing a described game: matches, their log, secrets, views and records."""
