// Often included, seldom used: an entry may touch no directory.
#pragma once
