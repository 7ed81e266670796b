"""The plans and prices of a pricing page."""
