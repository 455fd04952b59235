cdef extern from "prebuilt_bots.h":
    void play_builtin(const char *name)
