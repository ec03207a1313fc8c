"""Playing a described game: matches, views, history, records and the driver."""
