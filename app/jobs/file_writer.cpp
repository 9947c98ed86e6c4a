#include "app/jobs/file_writer.h"

#include "app/io/output_file.h"

#include <QFileInfo>

namespace lloyd {

void reportWriting(Engine& engine, const std::exception_ptr& failure, const QString& path) {
    engine.report(failure);
    if (isDeviceError(failure))
        Q_EMIT engine.failed(QString("\"%1\" was not written, because of the GPU. Export it again.").arg(path));
}

FileWriter::FileWriter(Engine& engine, Priority priority)
    : m_engine(&engine), m_lane(engine.worker(), priority, [this](const std::exception_ptr& failure) {
          reportWriting(*m_engine, failure, m_path);
          Q_EMIT activityChanged();
      }) {}

void FileWriter::write(const QString& path, const QStringList& inputs, Writer writer, const QStringList& notes) {
    m_path = path;
    m_lane.start([this, path, inputs, notes, fill = std::move(writer)](Job& job) {
        refuseToOverwrite(path, inputs);
        OutputFile file(path, job.pacer);
        QStringList all = notes;
        for (const std::string& note : fill(file, job.pacer)) all << QString::fromStdString(note);
        file.sync();
        job.pacer.poll();
        file.commit();
        job.reply([this, path, all, size = QFileInfo(path).size()] {
            m_lane.cancel(); // Receivers of the signals below must find the lane idle.
            Q_EMIT saved(path, size);
            for (const QString& note : all) Q_EMIT noted(note);
            Q_EMIT activityChanged();
        });
    });
    Q_EMIT activityChanged();
}

std::optional<Activity> FileWriter::activity() const {
    if (!m_lane.busy()) return std::nullopt;
    return Activity{"Writing " + QFileInfo(m_path).fileName(), m_lane.progress().fraction};
}

void FileWriter::cancel() {
    m_lane.cancel();
    Q_EMIT activityChanged();
}

} // namespace lloyd
