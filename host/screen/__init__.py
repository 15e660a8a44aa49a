"""The web page for the table and for phones."""
