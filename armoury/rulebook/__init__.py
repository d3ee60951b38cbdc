"""The typed tables of the rule books, and the house rules laid over them."""
