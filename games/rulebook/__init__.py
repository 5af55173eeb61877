"""The rules as we play them: one text, for the page and for the manual."""
