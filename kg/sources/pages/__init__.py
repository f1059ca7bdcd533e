"""What PDFs and scans share: from marks on pages to one text."""
