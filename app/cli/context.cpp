#include "app/cli/context.h"

#include "app/cli/interrupt.h"
#include "app/cli/option.h"
#include "app/cli/report.h"
#include "app/streams/chrome_trace.h"

#include <QDir>
#include <QFileInfo>

#include <algorithm>
#include <iostream>

namespace lloyd::cli {
namespace {

std::string nameOf(Phase phase) {
    switch (phase) {
    case Phase::Preparation: return "Preparing";
    case Phase::Upload: return "Uploading";
    case Phase::Seeding: return "Seeding";
    case Phase::Iterations: return "Iterating";
    case Phase::Distances: return "Measuring distances";
    case Phase::Download: break;
    }
    return "Downloading";
}

std::string nameOf(const Progress& progress) {
    const std::string start = progress.start > 0 ? "Start " + std::to_string(progress.start + 1) + ": " : "";
    if (progress.stage)
        return start + progress.stage +
               (progress.iteration > 0 ? ", iteration " + std::to_string(progress.iteration) : "");
    if (progress.phase == Phase::Iterations) return start + "Iteration " + std::to_string(progress.iteration);
    return (progress.phase == Phase::Seeding ? start : "") + nameOf(progress.phase);
}

/// Returns the canonical path of a file, which need not exist yet.
QString resolved(const QString& path) {
    const QFileInfo file(path);
    return file.exists() ? file.canonicalFilePath() : QDir(file.dir().canonicalPath()).filePath(file.fileName());
}

} // namespace

void checkName(const std::string& path, OutputKind kind) {
    const QString refusal = suffixRefusal(QString::fromStdString(path), suffixesOf(kind));
    if (!refusal.isEmpty()) throw UsageError(refusal.toStdString());
}

Context::Context(const CommonOptions& options)
    : m_options(options),
      m_threadLimit(options.threads),
      m_pacer([this](const Progress& progress) { return onProgress(progress); }) {
    if (!options.trace.empty()) m_options.chunking.timeline = &m_timeline;
    if (options.backend == BackendChoice::Cuda) backend();
}

void Context::begin(std::string activity) {
    m_activity = std::move(activity);
    m_phases.beginActivity(m_activity);
    m_pacer.beginStart(0);
    m_pacer.report(Phase::Preparation);
}

Backend& Context::backend() {
    if (!m_opened.backend) {
        std::string interruptedPhase = m_phases.phase();
        m_phases.beginPhase("Opening the backend");
        m_opened = m_opening.valid() ? m_opening.get() : openBackendWith(m_options.backend, m_options.chunking);
        m_currentGpu.emplace(*m_opened.backend);
        m_phases.beginPhase(std::move(interruptedPhase));
    }
    return *m_opened.backend;
}

void Context::openBackendAhead() {
    if (m_options.backend == BackendChoice::Auto && !m_opened.backend && !m_opening.valid())
        m_opening = std::async(openBackendWith, m_options.backend, m_options.chunking);
}

void Context::note(const std::vector<std::string>& sentences) {
    for (const std::string& sentence : sentences) {
        m_line.clear();
        std::cerr << "Note: " << printable(sentence) << '\n';
        m_notes.push_back(sentence);
    }
}

void Context::error(const std::string& sentence) {
    m_line.clear();
    std::cerr << "Error: " << sentence << '\n';
}

void Context::claimOutput(const std::string& path, const std::vector<std::string>& inputs) {
    const QString output = QString::fromStdString(path);
    for (const std::string& input : inputs) refuseToOverwrite(output, {QString::fromStdString(input)});
    if (m_outputPaths.contains(resolved(output))) throw UsageError("Two outputs would go to \"" + path + "\".");
    m_outputPaths.append(resolved(output));
}

OutputFile& Context::openOutput(const std::string& path, OutputKind kind, const std::vector<std::string>& inputs) {
    claimOutput(path, inputs);
    checkName(path, kind);
    return m_outputs.emplace_back(QString::fromStdString(path), m_pacer);
}

OutputFile* Context::openOutputIfNamed(const std::string& path, OutputKind kind,
                                       const std::vector<std::string>& inputs) {
    return path.empty() ? nullptr : &openOutput(path, kind, inputs);
}

void Context::commitOutputs() {
    for (OutputFile& file : m_outputs) file.sync();
    m_pacer.poll();
    finishUninterrupted();
    for (OutputFile& file : m_outputs) file.commit();
}

void Context::openTrace(const std::vector<std::string>& inputs) {
    if (m_options.trace.empty()) return;
    claimOutput(m_options.trace, inputs);
    checkName(m_options.trace, OutputKind::Trace);
    m_traceFile.emplace(QString::fromStdString(m_options.trace), m_pacer);
}

void Context::commitTrace(const std::string& title) {
    if (!m_traceFile) return;
    m_phases.beginActivity({});
    std::ranges::stable_sort(m_timeline.spans, {}, &Span::begin);
    m_traceFile->write(encodeTrace(m_timeline.spans, QString::fromStdString(title)));
    m_traceFile->commit();
}

bool Context::onProgress(const Progress& progress) {
    // Reading and writing report their progress as preparation.
    if (m_traceFile)
        m_phases.beginPhase(progress.phase == Phase::Preparation && !m_activity.empty() ? "" : nameOf(progress.phase));
    if (m_line.due()) {
        const auto percent = static_cast<int>(100 * progress.fraction);
        m_line.show((m_activity.empty() ? nameOf(progress) : m_activity) +
                    (percent > 0 ? QString(" %1%").arg(percent).toStdString() : ""));
    }
    return !interrupted();
}

} // namespace lloyd::cli
