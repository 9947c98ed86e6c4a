#pragma once

#include "app/document/document.h"
#include "app/playback/side_by_side.h"
#include "gui/export/figure_stage.h"

namespace lloyd {

/// Writes pictures of a view, and a run's numbers, one export at a time. Each file appears whole or not at all.
///
/// For each picture, the view is moved to its position and painted once the worker has drawn all that it asks for, so
/// the file matches the screen at rest. The worker encodes and writes. A new run cancels an export of pictures.
class Exporter : public Task {
    Q_OBJECT
public:
    struct Shot {
        int position = 0;
        double glide = 1;
        std::chrono::milliseconds delay = {};
        std::optional<FigureStyle> style = {}; ///< If set, the view is on the `stage` in this style.
    };

    /// Paints the view, and returns the job that encodes that picture.
    using Shoot = std::function<Work(const Shot&)>;
    /// Is called on the worker after the last picture's job. Returns the number of bytes written.
    using Finish = std::function<qint64(Pacer&)>;

    struct Script {
        QString path; ///< Empty if no file is written.
        QWidget* view = nullptr;
        std::vector<Shot> shots = {};
        Shoot shoot = {};
        Finish finish = {};
        std::function<void()> done = {};   ///< Is called on the GUI thread after `finish`.
        std::function<bool()> enough = {}; ///< Is asked between jobs whether to leave out the remaining shots.
        bool awaitsAllWork = false;        ///< Whether a shot waits for all of the worker's jobs, not only for drawing.
    };

    Exporter(Document& document, SideBySide& timeline);

    /// Returns the caption that goes under a picture of `moment`.
    QString caption(const Moment& moment) const;

    /// Cancels the export in progress, if any, and begins this one.
    void start(Script script);

    /// For a `Shoot` whose shot has a style.
    const FigureStage& stage() const { return *m_stage; }

    /// `suffix` names the format, as for `encodeFigure`.
    void exportFigure(QWidget& view, const FigureStyle& style, const QString& suffix, const QString& path);
    void drawFigure(QWidget& view, const FigureStyle& style, const std::function<void(const QImage&)>& take);

    // These two take the view as it is on the screen.
    void exportPng(QWidget& view, const QString& path);
    void exportSvg(QWidget& view, const QString& path);

    /// The whole timeline at playback's speed, with its glides and captions.
    void exportGif(QWidget& view, const QString& path);

    /// A new folder with a captioned PNG for each position of the timeline.
    void exportFrames(QWidget& view, const QString& path);
    void exportCsv(const QString& path);

    std::optional<Activity> activity() const override;
    bool writing() const override { return m_script && !m_script->path.isEmpty(); }
    void cancel() override;

Q_SIGNALS:
    void exported(const QString& path, qint64 bytes);
    void progressed(double fraction);
    /// The export has stopped because the run was replaced, or a picture could not be drawn.
    void abandoned();

private:
    using Encode = std::function<QByteArray(Pacer&)>;

    void exportStill(QWidget& view, const std::optional<FigureStyle>& style, const QString& path,
                     const std::function<Encode()>& paint);
    std::vector<Shot> animatedShots() const;
    void advance();
    void finish();
    void stop();
    void abandon();
    bool atRest() const;

    Document* m_document;
    SideBySide* m_timeline;
    std::unique_ptr<Script> m_script;
    std::unique_ptr<FigureStage> m_stage;
    std::size_t m_taken = 0;
    int m_positionBefore = 0;
    QTimer m_poll;
    Lane m_lane;
};

} // namespace lloyd
