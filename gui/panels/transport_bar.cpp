#include "gui/panels/transport_bar.h"

#include "app/session/playback.h"
#include "gui/format.h"

#include <QBoxLayout>
#include <QComboBox>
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

QString positionText(const Moment& moment) {
    const Frame* frame = moment.frame();
    if (!frame) return moment.run && moment.run->growing ? "Seeding…" : "";
    const QString iteration = QString("Iteration %1 of %2%3 · ")
                                  .arg(frame->iteration)
                                  .arg(moment.run->iterations())
                                  .arg(moment.run->growing ? "+" : "");
    switch (frame->kind) {
    case FrameKind::Seed: return "Starting centroids";
    case FrameKind::Assign: return iteration + "assign";
    case FrameKind::Update: return iteration + "update";
    case FrameKind::Repair: return iteration + "repair";
    case FrameKind::Round: return "Rounded to 8-bit colours";
    }
    return {};
}

} // namespace

TransportBar::TransportBar(Playback& playback, const QList<QAction*>& buttons)
    : m_playback(&playback), m_scrubber(new QSlider(Qt::Horizontal)), m_position(new QLabel) {
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(6, 4, 6, 4);
    layout->setSpacing(0);
    for (QAction* action : buttons) {
        auto* button = new QToolButton;
        button->setDefaultAction(action);
        button->setAutoRaise(true);
        button->setIconSize({20, 20});
        layout->addWidget(button);
    }

    auto* style = new JumpingStyle;
    style->setParent(this);
    m_scrubber->setStyle(style);
    m_scrubber->setAccessibleName("Position in the run");
    m_scrubber->setPageStep(2);
    m_scrubber->setMinimumWidth(80);
    connect(m_scrubber, &QSlider::valueChanged, &playback, &Playback::seek);
    connect(m_scrubber, &QSlider::sliderPressed, &playback, &Playback::pause);
    m_position->setObjectName("position");
    m_position->setFixedWidth(fontMetrics().horizontalAdvance("Iteration 000 of 000+ · update"));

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
    showPosition();
}

void TransportBar::showPosition() {
    const QSignalBlocker quiet(m_scrubber);
    m_scrubber->setMaximum(m_playback->lastIndex());
    m_scrubber->setValue(m_playback->moment().index);
    m_position->setText(positionText(m_playback->moment()));
}

} // namespace lloyd
