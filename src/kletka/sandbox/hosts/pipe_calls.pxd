from libc.errno cimport EAGAIN, errno
from posix.time cimport CLOCK_MONOTONIC, clock_gettime, timespec
from posix.types cimport clockid_t, pid_t
from posix.unistd cimport read, write

cdef extern from "<time.h>" nogil:
    int clock_getcpuclockid(pid_t pid, clockid_t *clock)

cdef extern from "<poll.h>" nogil:
    enum: POLLIN, POLLOUT
    struct pollfd:
        int fd
        short events, revents
    int poll(pollfd *descriptors, unsigned long count, int milliseconds)

cdef extern from "timed_read.h" nogil:
    enum: TICK_NANOSECONDS
    bint can_time_reads()
    Py_ssize_t timed_read(int descriptor, char *buffer, size_t room)
