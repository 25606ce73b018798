#include <lemmacheck/game/detail/parallel.hpp>

#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <future>

namespace lemmacheck::detail {

Index available_threads() { return tbb::this_task_arena::max_concurrency(); }

void in_parallel(Index count, const std::function<void(Index)>& work) {
#ifdef LEMMACHECK_PLAIN_THREADS
  // The thread sanitizer cannot see how a prebuilt TBB synchronises, and takes each task for a
  // race.
  const Index threads = min(count, available_threads());
  std::vector<std::future<void>> shares;
  for (Index first = 0; first < threads; ++first) {
    shares.push_back(std::async(std::launch::async, [&, first] {
      for (Index i = first; i < count; i += threads) work(i);
    }));
  }
  for (std::future<void>& share : shares) share.get();
#else
  tbb::parallel_for(Index{0}, count, work);
#endif
}

}  // namespace lemmacheck::detail
