// What Visual Studio's template for a console program leans on.
#pragma once
typedef char _TCHAR, TCHAR;
#define _T(text) text
