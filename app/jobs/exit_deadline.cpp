#include "app/jobs/exit_deadline.h"

#include "app/io/output_file.h"

#include <condition_variable>
#include <cstdlib>

namespace lloyd {

ExitDeadline::ExitDeadline(int status)
    : m_thread([status](const std::stop_token& stop) {
          std::mutex mutex;
          std::unique_lock lock(mutex);
          std::condition_variable_any stopped;
          while (!stopped.wait_for(lock, stop, std::chrono::milliseconds(100), [&] { return stop.stop_requested(); }))
              if (!OutputFile::anyDraftHasAName()) std::_Exit(status);
      }) {}

} // namespace lloyd
