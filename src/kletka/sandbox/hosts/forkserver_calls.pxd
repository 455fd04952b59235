cdef extern from "forkserver.h" namespace "forkserver":
    char *serve()
    char *payload_end

cdef extern from "python_stack.h":
    void use_whole_stack()
