cdef extern from "forkserver.h" namespace "forkserver":
    char *serve()
    char *payload_end
