"""Code for Visual C++ 6 and Borland C++ 3.1: repairs to its source, and headers in `compat`."""
