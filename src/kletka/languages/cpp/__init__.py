"""C and C++, through g++."""
