"""Rules over the dependency tree that give facts."""
