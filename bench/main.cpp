// Runs the requested workload, of the set and on the allocator that this image was built with.

// clang-format off
#include ALLOCATOR
#include WORKLOADS
// clang-format on

int main() {
  const bench::Workload& workload = bench::kWorkloads[bench::request.workload];
  const bench::Allocator allocator(workload.largest_object);
  bench::Outcome outcome{};
  bench::StartCounting();
  for (std::uint32_t i = 0; i < bench::request.rounds; ++i) outcome = workload.run();
  bench::StopCounting();
  bench::Report("steps", outcome.steps * bench::request.rounds);
  bench::Report("checksum", outcome.checksum);
}
