"""Pictures: a Scene goes in, and a PNG or GIF comes out."""
