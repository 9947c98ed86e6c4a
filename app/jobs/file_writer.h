#pragma once

#include "app/jobs/lane_task.h"

#include <QStringList>

namespace lloyd {

class OutputFile;

/// `Engine::report` for a job that was to write `path`. Where the GPU failed, it also says that there is no file.
void reportWriting(Engine& engine, const std::exception_ptr& failure, const QString& path);

/// Writes files on the worker, one at a time. A file appears whole or not at all, and never in the place of an input.
/// Failures go to the engine's `failed`.
class FileWriter : public LaneTask {
    Q_OBJECT
public:
    /// Fills the file, and returns notes that the user should see.
    using Writer = std::function<std::vector<std::string>(OutputFile&, Pacer&)>;

    explicit FileWriter(Engine& engine, Priority priority = Priority::Foreground);

    void write(const QString& path, const QStringList& inputs, Writer writer, const QStringList& notes = {});

    bool writing() const override { return busy(); }

Q_SIGNALS:
    void saved(const QString& path, qint64 bytes);
    void noted(const QString& message);

private:
    QString m_path;
};

} // namespace lloyd
