#include "gui/panels/transport_bar.h"

#include "app/document/document.h"
#include "app/io/number_text.h"
#include "gui/views/caption.h"
#include "gui/widgets/controls.h"

#include <QAction>
#include <QBoxLayout>
#include <QComboBox>
#include <QEvent>
#include <QLabel>
#include <QProxyStyle>
#include <QSlider>
#include <QToolButton>

namespace lloyd {
namespace {

/// Makes a click on a slider's groove go straight there, as in a media player.
class JumpingStyle : public QProxyStyle {
public:
    JumpingStyle() : QProxyStyle("Fusion") {}

    int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                  QStyleHintReturn* data) const override {
        return hint == SH_Slider_AbsoluteSetButtons ? static_cast<int>(Qt::LeftButton)
                                                    : QProxyStyle::styleHint(hint, option, widget, data);
    }
};

} // namespace

TransportBar::TransportBar(Document& document, const QList<QAction*>& buttons)
    : m_document(&document),
      m_playback(&document.playback()),
      m_caption(makeTextLabel("caption")),
      m_scrubber(new QSlider(Qt::Horizontal)),
      m_position(new QLabel) {
    Playback& playback = document.playback();
    m_caption->setAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    m_caption->setIndent(4);
    auto* rows = new QVBoxLayout(this);
    rows->setContentsMargins(6, 4, 6, 4);
    rows->setSpacing(2);
    rows->addWidget(m_caption);
    auto* layout = new QHBoxLayout;
    rows->addLayout(layout);
    layout->setSpacing(0);
    for (QAction* action : buttons) {
        auto* button = new QToolButton;
        button->setDefaultAction(action);
        button->setAutoRaise(true);
        button->setIconSize({20, 20});
        layout->addWidget(button);
        if (action->objectName() == "Step Forward") m_step = button;
    }
    m_step->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    m_step->setAutoRaise(false);

    auto* style = new JumpingStyle;
    style->setParent(this);
    m_scrubber->setStyle(style);
    m_scrubber->setAccessibleName("Position in the run");
    m_scrubber->setToolTip("Goes to any step of the run.");
    m_scrubber->setPageStep(2);
    m_scrubber->setMinimumWidth(80);
    connect(m_scrubber, &QSlider::valueChanged, &playback, &Playback::seek);
    connect(m_scrubber, &QSlider::sliderPressed, &playback, &Playback::pause);
    m_position->setObjectName("position");

    auto* speed = new QComboBox;
    speed->setAccessibleName("Speed");
    speed->setToolTip("The speed of playback. The run itself always goes at full speed.");
    for (const double each : Playback::speeds) speed->addItem(formatNumber(each, 3) + "×", each);
    connect(speed, &QComboBox::activated, &playback,
            [&playback](int index) { playback.setSpeed(Playback::speeds[index]); });
    const auto showSpeed = [speed, &playback] { speed->setCurrentIndex(speed->findData(playback.speed())); };
    connect(&playback, &Playback::stateChanged, speed, showSpeed);
    showSpeed();

    for (QWidget* widget : QList<QWidget*>{m_scrubber, m_position, speed}) {
        layout->addSpacing(10);
        layout->addWidget(widget, widget == m_scrubber ? 1 : 0);
    }
    connect(&playback, &Playback::runChanged, this, &TransportBar::showPosition);
    connect(&playback, &Playback::frameChanged, this, &TransportBar::showPosition);
    connect(&document, &Document::setupChanged, this, &TransportBar::showPosition);
    fitToFont();
    showPosition();
}

void TransportBar::changeEvent(QEvent* event) {
    if (event->type() == QEvent::FontChange) fitToFont();
}

void TransportBar::fitToFont() {
    const int lines = width() < 44 * fontMetrics().height() ? 3 : 2; // Three are needed beside a presented lesson.
    m_caption->setFixedHeight(lines * fontMetrics().lineSpacing() + 2);
    m_step->setFixedWidth(fontMetrics().horizontalAdvance("Remove") + std::max(40, 5 * fontMetrics().height() / 2));
    m_position->setFixedWidth(fontMetrics().horizontalAdvance("Iteration 000 of 000+ · update"));
}

void TransportBar::showPosition() {
    const QSignalBlocker quiet(m_scrubber);
    m_scrubber->setMaximum(m_playback->lastIndex());
    m_scrubber->setValue(m_playback->moment().index);
    m_position->setText(positionOf(m_playback->moment()));
    m_caption->setText(captionOf(m_playback->moment(), m_document->finishing()));
    const QString next = nextStepOf(m_playback->moment());
    m_step->defaultAction()->setIconText(next.isEmpty() ? "Done" : next);
}

} // namespace lloyd
