#include "simd/vector.h"
