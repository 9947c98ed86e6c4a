#pragma once

#include "app/document/document.h"
#include "app/playback/side_by_side.h"

class QWidget;

namespace lloyd {

/// Writes pictures of a view, and a run's numbers, one export at a time. Each file appears whole or not at all.
///
/// For each picture, the view is moved to its position and painted once the worker has drawn all that it asks for, so
/// the file matches the screen at rest. The worker encodes and writes. A new run cancels an export of pictures.
class Exporter : public Task {
    Q_OBJECT
public:
    Exporter(Document& document, SideBySide& timeline);

    void exportPng(QWidget& view, const QString& path);
    void exportSvg(QWidget& view, const QString& path);

    /// The whole timeline at playback's speed, with its glides and captions.
    void exportGif(QWidget& view, const QString& path);

    /// A new folder with a captioned PNG for each position of the timeline.
    void exportFrames(QWidget& view, const QString& path);
    void exportCsv(const QString& path);

    std::optional<Activity> activity() const override;
    bool writing() const override { return m_script != nullptr; }
    void cancel() override;

Q_SIGNALS:
    void exported(const QString& path, qint64 bytes);

private:
    struct Shot {
        int position = 0;
        double glide = 1;
        std::chrono::milliseconds delay = {};
    };

    /// Paints the view, and returns the job that encodes that picture.
    using Shoot = std::function<Work(const Shot&)>;
    /// Is called on the worker after the last picture's job. Returns the number of bytes written.
    using Finish = std::function<qint64(Pacer&)>;

    using Encode = std::function<QByteArray(Pacer&)>;

    struct Script {
        QString path;
        QWidget* view = nullptr;
        std::vector<Shot> shots = {};
        Shoot shoot = {};
        Finish finish = {};
    };

    void exportStill(QWidget& view, const QString& path, const std::function<Encode()>& paint);
    std::vector<Shot> animatedShots() const;
    void start(Script script);
    void advance();
    void finish();
    void stop();
    void abandon();
    bool atRest() const;

    Document* m_document;
    SideBySide* m_timeline;
    std::unique_ptr<Script> m_script;
    std::size_t m_taken = 0;
    int m_positionBefore = 0;
    QTimer m_poll;
    Lane m_lane;
};

} // namespace lloyd
