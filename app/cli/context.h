#pragma once

#include "app/cli/host_phases.h"
#include "app/cli/progress_line.h"
#include "app/formats/output_name.h"
#include "app/io/output_file.h"
#include "compute/core/parallel.h"
#include "compute/current_gpu.h"
#include "compute/open_backend.h"

#include <future>
#include <list>
#include <optional>

namespace lloyd::cli {

struct CommonOptions {
    BackendChoice backend = BackendChoice::Auto;
    int threads = 0;
    std::uint64_t seed = 0;
    bool json = false;
    std::string trace = {};
    Chunking chunking = {};
};

/// Throws a `UsageError` if the name's suffix promises a format that this kind of output is not written in.
void checkName(const std::string& path, OutputKind kind);

/// What every command needs while it runs: the backend, progress, warnings and safe output files.
class Context {
public:
    /// Throws a `DeviceError` if the options demand a GPU and there is none.
    explicit Context(const CommonOptions& options);
    Q_DISABLE_COPY_MOVE(Context)

    const CommonOptions& options() const { return m_options; }

    /// Shows progress, and cancels on Ctrl-C.
    Pacer& pacer() { return m_pacer; }

    /// Names the work that follows in the progress line. Without a name, the line shows the engine's phase.
    void begin(std::string activity = {});

    /// Returns the chosen backend. It is opened on first use, which should come after the input's checks.
    Backend& backend();
    /// Starts to open the backend on another thread, since a GPU takes as long to open as a large file to read.
    void openBackendAhead();
    /// `backend`, for a `Subject`, which must not outlive the context.
    std::shared_ptr<Backend> sharedBackend() { return {std::shared_ptr<void>(), &backend()}; }
    bool onGpu() { return backend().name() == "cuda"; }

    /// The reason why `backend` fell back to the CPU, or empty.
    const std::string& whyNoGpu() const { return m_opened.whyNoGpu; }

    /// Prints warnings, and keeps them for the JSON.
    void note(const std::vector<std::string>& sentences);
    const std::vector<std::string>& notes() const { return m_notes; }

    /// Prints the error of one part of a command that goes on with the rest.
    void error(const std::string& sentence);

    /// Reserves a path that other code writes. Throws if it names one of `inputs` or another output.
    void claimOutput(const std::string& path, const std::vector<std::string>& inputs);

    /// Call before the long work, so that a bad path fails early. Refuses what `claimOutput` and `checkName` do.
    OutputFile& openOutput(const std::string& path, OutputKind kind, const std::vector<std::string>& inputs);

    /// As `openOutput`, for an option that may be absent. Returns null if `path` is empty.
    OutputFile* openOutputIfNamed(const std::string& path, OutputKind kind, const std::vector<std::string>& inputs);

    /// Makes all outputs appear. Until then, a failure or Ctrl-C leaves none of them.
    void commitOutputs();

    /// As `openOutputIfNamed`, for --trace.
    void openTrace(const std::vector<std::string>& inputs);

    /// Writes all that happened so far, if a trace was opened.
    void commitTrace(const std::string& title);

private:
    bool onProgress(const Progress& progress);

    CommonOptions m_options;
    ThreadLimit m_threadLimit;
    ProgressLine m_line;
    std::string m_activity;
    Pacer m_pacer;
    Timeline m_timeline;
    HostPhases m_phases{m_timeline};
    std::future<OpenedBackend> m_opening;
    std::optional<CurrentGpu> m_currentGpu;
    OpenedBackend m_opened;
    std::vector<std::string> m_notes;
    std::list<OutputFile> m_outputs;
    std::optional<OutputFile> m_traceFile;
    QStringList m_outputPaths;
};

} // namespace lloyd::cli
