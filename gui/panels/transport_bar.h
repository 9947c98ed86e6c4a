#pragma once

#include <QWidget>

class QLabel;
class QSlider;
class QToolButton;

namespace lloyd {

class Document;
class Playback;

/// The caption, the playback buttons, the scrubber, the name of the step that is shown, and the speed.
class TransportBar : public QWidget {
    Q_OBJECT
public:
    /// The button of "Step Forward", which must be among `buttons`, names the next step.
    TransportBar(Document& document, const QList<QAction*>& buttons);

private:
    void changeEvent(QEvent* event) override;
    void resizeEvent(QResizeEvent*) override { fitToFont(); }

    /// Fixes the sizes of the widgets whose text changes, so that nothing jumps during playback.
    void fitToFont();
    void showPosition();

    const Document* m_document;
    const Playback* m_playback;
    QLabel* m_caption;
    QToolButton* m_step = nullptr;
    QSlider* m_scrubber;
    QLabel* m_position;
};

} // namespace lloyd
