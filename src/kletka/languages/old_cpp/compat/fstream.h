#pragma once
#include <fstream>

#include "iostream.h"
using std::filebuf;
using std::fstream;
using std::ifstream;
using std::ofstream;

// Flags that standard streams lack; `binary` means nothing here.
#define nocreate binary
#define noreplace binary
