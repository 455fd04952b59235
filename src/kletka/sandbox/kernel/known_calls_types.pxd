from libcpp.string cimport string

cdef extern from "known_calls.h":
    cdef cppclass KnownCalls:
        void add_kind(int number, int path, int flags) except +
        void remember(string path, int error) except +
        bint receive(int listener, int memory, char *notice) except +
