"""The methods of `kg.Graph`, by job. What only some of them need is imported on first use."""
