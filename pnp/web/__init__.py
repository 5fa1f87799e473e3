"""The one web server, and playing in a browser. The preview's pages use the same server."""
