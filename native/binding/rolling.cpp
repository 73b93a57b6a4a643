#include "binding/topics.h"

namespace tapecast::binding {
void export_rolling(Napi::Object) {}
}  // namespace tapecast::binding
