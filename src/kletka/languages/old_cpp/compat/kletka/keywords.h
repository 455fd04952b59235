// Microsoft's keywords, and its names for what the library has. This is C and C++.
#pragma once
#undef linux
#undef unix
#define __int8 char
#define __int16 short
#define __int32 int
#define __int64 long long
#define _int64 long long
#define __cdecl
#define _cdecl
#define __stdcall
#define __fastcall
#define _fastcall
#define _inline inline
#define __forceinline inline
#define __declspec(...)
#define __min(a, b) ((a) < (b) ? (a) : (b))
#define __max(a, b) ((a) > (b) ? (a) : (b))
#define _timeb timeb
#define _ftime ftime
#define CLK_TCK CLOCKS_PER_SEC
#define _I64_MAX LLONG_MAX
#define _I64_MIN LLONG_MIN
#define _snprintf snprintf
#define _vsnprintf vsnprintf
#define _strdup strdup
#define _atoi64 atoll
#define _hypot hypot
