"""What words mean: WordNet, and concepts from a reference's articles."""
