#include "binding/topics.h"

namespace tapecast::binding {
void export_fourier(Napi::Object) {}
}  // namespace tapecast::binding
