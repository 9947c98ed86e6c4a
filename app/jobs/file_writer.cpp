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
    : LaneTask(engine, priority,
               [this, &engine](const std::exception_ptr& failure) { reportWriting(engine, failure, m_path); }) {}

void FileWriter::write(const QString& path, const QStringList& inputs, Writer writer, const QStringList& notes) {
    m_path = path;
    startJob("Writing " + QFileInfo(path).fileName(), [this, path, inputs, notes, fill = std::move(writer)](Job& job) {
        refuseToOverwrite(path, inputs);
        OutputFile file(path, job.pacer);
        QStringList all = notes;
        for (const std::string& note : fill(file, job.pacer)) all << QString::fromStdString(note);
        file.sync();
        job.pacer.poll();
        file.commit();
        job.reply([this, path, all, size = QFileInfo(path).size()] {
            endJob(); // A slot that asks `writing` must get false.
            Q_EMIT saved(path, size);
            for (const QString& note : all) Q_EMIT noted(note);
            Q_EMIT activityChanged();
        });
    });
}

} // namespace lloyd
