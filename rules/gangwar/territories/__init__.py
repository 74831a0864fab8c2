"""The turf war, which is the season of gang wars."""
