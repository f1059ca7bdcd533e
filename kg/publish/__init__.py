"""Write the graph out: dumps, edge lists and static publications."""
