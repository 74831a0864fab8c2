"""The season of the West, in which a herd goes up the trail to the railhead."""
