"""The platoons' season: two sides, five battlefields, and companies that carry their losses."""
