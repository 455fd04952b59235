// Borland's heaps, near and far, are one here.
#pragma once
#include <stdlib.h>
#define farmalloc malloc
#define farcalloc calloc
#define farrealloc realloc
#define farfree free
// What DOS could have had free at best.
#define coreleft() 640000UL
#define farcoreleft coreleft
