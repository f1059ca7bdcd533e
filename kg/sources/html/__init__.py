"""What a browser shows of HTML, and which part of a page is its story."""
