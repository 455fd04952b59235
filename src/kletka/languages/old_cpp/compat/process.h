// Often included, seldom used: a module has no use for what it declared.
#pragma once
