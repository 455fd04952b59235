// The project's precompiled header, which isn't sent with an entry: what it usually held.
#pragma once
#include <stdio.h>
#include <stdlib.h>

#include "iostream.h"
#include "tchar.h"
