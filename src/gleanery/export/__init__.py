"""Tables as JSON, CSV, HTML and data frames."""
