"""The pictures, as SVG. Each edition's module has `assets()` and `cover()`."""
