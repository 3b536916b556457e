"""The morning's reports: a page, JUnit XML and a Markdown summary of the same facts."""
