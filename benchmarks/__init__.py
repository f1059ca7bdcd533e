"""Measure speed and quality on data in a folder of your choosing."""
