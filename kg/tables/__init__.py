"""Listings with a total, facets and an order, to be read a page at a time."""
