"""One module a format. Each turns a file into the content of its documents."""
