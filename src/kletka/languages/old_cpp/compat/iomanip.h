#pragma once
#include <iomanip>

#include "iostream.h"
using std::resetiosflags;
using std::setbase;
using std::setfill;
using std::setiosflags;
using std::setprecision;
using std::setw;
