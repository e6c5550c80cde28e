"""The JSON API. Each route makes one call to the library and shapes its result."""
