#include "dependence/dependence.h"

#include "binding/columns.h"
#include "binding/results.h"
#include "binding/topics.h"

namespace tapecast::binding {
namespace {

Napi::Value information(const Napi::CallbackInfo& info) {
  const int threads = integer(info[2], "threads", 1, kMostThreads);
  const Columns columns = finite_columns(items(info[0], "columns"), "columns");
  array<double>(info[1], "target", columns.length);
  const double* target = finite_columns({info[1]}, "target").values[0];
  auto results = uninitialised_result(info.Env(), columns.count());
  dispatch(current_level(info.Env()),
           [&]<Level level>() { mutual_information<level>(columns, target, threads, results.Data()); });
  return results;
}

Napi::Value ranks(const Napi::CallbackInfo& info) {
  const int threads = integer(info[1], "threads", 1, kMostThreads);
  const Columns columns = finite_columns(items(info[0], "columns"), "columns");
  auto results = uninitialised_matrix(info.Env(), columns.count(), columns.length);
  dispatch(current_level(info.Env()),
           [&]<Level level>() { unit_ranks<level>(columns, threads, results.Data()); });
  return results;
}

}  // namespace

void export_dependence(Napi::Object exports) {
  exports["mutualInformation"] = Napi::Function::New<information>(exports.Env());
  exports["unitRanks"] = Napi::Function::New<ranks>(exports.Env());
}

}  // namespace tapecast::binding
