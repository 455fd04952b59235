#pragma once
#include <strstream>

#include "iostream.h"
using std::istrstream;
using std::ostrstream;
using std::strstream;
