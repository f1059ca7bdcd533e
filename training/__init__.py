"""Fit the small models in the package. Each script prints cross-validated figures."""
