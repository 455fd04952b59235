#pragma once
#include "iostream.h"
