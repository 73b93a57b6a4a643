#pragma once

#include <napi.h>

#include "simd/level.h"

namespace tapecast::binding {

// The level that this thread's operations run at.
inline Level& current_level(Napi::Env env) { return *env.GetInstanceData<Level>(); }

void export_fourier(Napi::Object exports);
void export_recurrent(Napi::Object exports);
void export_rolling(Napi::Object exports);

}  // namespace tapecast::binding
