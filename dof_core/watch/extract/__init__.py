"""Reading people, plans, products, places, jobs and text from any page, by its structure alone."""
