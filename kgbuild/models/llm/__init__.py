"""Text generation with a language model, on this machine or on a server."""
