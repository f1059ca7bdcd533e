"""Read files, folders, URLs and standard input as documents."""

from kg.sources.found import Failure, Item, Skipped
from kg.sources.options import ReadOptions
from kg.sources.walk import Source, Sources, Upload

__all__ = ["Failure", "Item", "ReadOptions", "Skipped", "Source", "Sources", "Upload"]
