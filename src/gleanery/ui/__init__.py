"""The web interface: a JSON API over the library, and the static page that uses it."""
