"""Results as files: spreadsheets, reports, bibliographies, graphs and RDF."""
