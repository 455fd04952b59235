#pragma once
#include <string.h>
#define setmem(place, size, value) memset(place, value, size)
#define movmem(from, to, size) memmove(to, from, size)
#define _fmemset memset
#define _fmemcpy memcpy
#define _fmemmove memmove
#define _fmemcmp memcmp
