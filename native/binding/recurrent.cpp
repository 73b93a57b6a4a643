#include "binding/topics.h"

namespace tapecast::binding {
void export_recurrent(Napi::Object) {}
}  // namespace tapecast::binding
