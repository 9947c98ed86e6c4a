#include "app/session/file_writer.h"

#include "app/io/output_file.h"

#include <QFileInfo>

namespace lloyd {

FileWriter::FileWriter(Engine& engine, Priority priority)
    : m_engine(&engine), m_lane(engine.worker(), priority, [this](const std::exception_ptr& failure) {
          m_engine->report(failure);
          Q_EMIT activityChanged();
      }) {}

void FileWriter::write(const QString& path, const QStringList& inputs, Writer writer, const QStringList& notes) {
    m_name = QFileInfo(path).fileName();
    m_lane.start([this, path, inputs, notes, fill = std::move(writer)](Job& job) {
        refuseToOverwrite(path, inputs);
        OutputFile file(path);
        QStringList all = notes;
        for (const std::string& note : fill(file, job.pacer)) all << QString::fromStdString(note);
        job.pacer.poll();
        file.commit();
        job.reply([this, path, all, size = QFileInfo(path).size()] {
            Q_EMIT saved(path, size);
            for (const QString& note : all) Q_EMIT noted(note);
        });
    });
    Q_EMIT activityChanged();
}

std::optional<Activity> FileWriter::activity() const {
    if (!m_lane.busy()) return std::nullopt;
    return Activity{"Writing " + m_name, m_lane.progress().fraction};
}

void FileWriter::cancel() {
    m_lane.cancel();
    Q_EMIT activityChanged();
}

} // namespace lloyd
