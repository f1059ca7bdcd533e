"""The queue of doubtful entities, and the user's decisions on those and on single facts."""
