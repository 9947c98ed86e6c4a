#pragma once

#include "app/jobs/engine.h"
#include "app/jobs/task.h"

#include <QStringList>

namespace lloyd {

class OutputFile;

/// `Engine::report` for a job that was to write `path`. Where the GPU failed, it also says that there is no file.
void reportWriting(Engine& engine, const std::exception_ptr& failure, const QString& path);

/// Writes files on the worker, one at a time. A file appears whole or not at all, and never in the place of an input.
/// Failures go to the engine's `failed`.
class FileWriter : public Task {
    Q_OBJECT
public:
    /// Fills the file, and returns notes that the user should see.
    using Writer = std::function<std::vector<std::string>(OutputFile&, Pacer&)>;

    explicit FileWriter(Engine& engine, Priority priority = Priority::Foreground);

    void write(const QString& path, const QStringList& inputs, Writer writer, const QStringList& notes = {});

    std::optional<Activity> activity() const override;
    bool writing() const override { return m_lane.busy(); }
    void cancel() override;

Q_SIGNALS:
    void saved(const QString& path, qint64 bytes);
    void noted(const QString& message);

protected:
    Engine& engine() const { return *m_engine; }

private:
    Engine* m_engine;
    QString m_path;
    Lane m_lane;
};

} // namespace lloyd
