// Files by their handles, for a whole program; a module has no use for them.
#pragma once
#ifdef KLETKA_PROGRAM
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#define O_TEXT 0
#define O_BINARY 0
#define _O_TEXT 0
#define _O_BINARY 0
#define _O_RDONLY O_RDONLY
#define _O_WRONLY O_WRONLY
#define _O_RDWR O_RDWR
#define _O_CREAT O_CREAT
#define _O_TRUNC O_TRUNC
#define _O_APPEND O_APPEND
#define _S_IREAD S_IREAD
#define _S_IWRITE S_IWRITE
#define _open open
#define _creat creat
#define _read read
#define _write write
#define _close close
#define _lseek lseek
#define _access access
#define _filelength filelength
#define _eof eof

static inline long filelength(int handle) {
  struct stat status;
  return fstat(handle, &status) ? -1 : status.st_size;
}

static inline long tell(int handle) { return lseek(handle, 0, SEEK_CUR); }
static inline int eof(int handle) { return tell(handle) >= filelength(handle); }
#endif
