"""The stores of collection: the queue, links, pages and sites."""
