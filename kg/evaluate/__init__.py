"""Score summary methods against references."""
