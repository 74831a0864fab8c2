"""Words that the shops share."""

REFUNDED = "Goes back at the price that you paid, until your next game"
