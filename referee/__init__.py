"""The referee decides who may do what, and loads, applies and saves each change."""
