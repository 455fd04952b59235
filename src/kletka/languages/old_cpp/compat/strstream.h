#pragma once
#include "strstrea.h"
