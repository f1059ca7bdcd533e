"""Bring documents into a store, on one core or many."""
