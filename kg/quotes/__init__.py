"""What was said on a subject, by whom, and on which side."""
