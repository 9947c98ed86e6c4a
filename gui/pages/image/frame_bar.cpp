#include "gui/pages/image/frame_bar.h"

#include "app/images/animation.h"
#include "app/io/number_text.h"
#include "gui/paint/figure_ratio.h"
#include "gui/views/image_view.h"

#include <QHBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <QSlider>

namespace lloyd {
namespace {

QString frameText(int number, int count, double delay) {
    return QString("Frame %1 of %2, %3 ms")
        .arg(formatCount(number), formatCount(count), formatCount(std::round(delay)));
}

} // namespace

FrameBar::FrameBar(ImageView& view)
    : m_view(&view), m_button(new QPushButton), m_slider(new QSlider(Qt::Horizontal)), m_label(new QLabel) {
    m_button->setAccessibleName("Play Animation");
    m_button->setToolTip("Plays or pauses the image's own frames.");
    m_slider->setAccessibleName("Animation frame");
    m_slider->setToolTip("The frame that is shown. All the frames are exported.");
    m_label->setObjectName("animation frame");
    m_label->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(8, 4, 8, 4);
    row->addWidget(m_button);
    row->addWidget(m_slider, 1);
    row->addWidget(m_label);
    m_timer.setSingleShot(true);
    m_timer.setTimerType(Qt::PreciseTimer);

    connect(&m_timer, &QTimer::timeout, this, &FrameBar::advance);
    connect(m_button, &QPushButton::clicked, this, [this] { setPlaying(!m_playing); });
    connect(m_slider, &QSlider::valueChanged, this, &FrameBar::showFrame);
    connect(m_slider, &QSlider::sliderPressed, this, [this] { setPlaying(false); });
    connect(m_slider, &QSlider::actionTriggered, this, [this] { setPlaying(false); });
    connect(&view.playback(), &Playback::runReplaced, this, &FrameBar::takeSubject);
    hide();
}

void FrameBar::showEvent(QShowEvent*) {
    setPlaying(m_playing);
}

void FrameBar::hideEvent(QHideEvent*) {
    m_timer.stop();
}

void FrameBar::takeSubject() {
    const Run* run = m_view->playback().run();
    const LoadedImage* image = run ? run->subject->image() : nullptr;
    const Timing timing = image && image->animation ? image->animation->timing() : Timing();
    if (std::exchange(m_timing, timing) == timing) return;
    const int count = static_cast<int>(timing.delays.size());
    m_slider->setValue(0);
    m_slider->setMaximum(std::max(0, count - 1));
    m_label->setMinimumWidth(fontMetrics().horizontalAdvance(frameText(count, count, 8888)));
    showFrame();
    setVisible(count > 0);
    setPlaying(true);
}

void FrameBar::setPlaying(bool playing) {
    m_playing = playing;
    m_button->setText(playing ? "Pause Animation" : "Play Animation");
    m_button->setMinimumWidth(std::max(m_button->minimumWidth(), m_button->sizeHint().width()));
    m_clock.start();
    m_frameStart = 0;
    if (playing && isVisible())
        m_timer.start(0);
    else
        m_timer.stop();
}

void FrameBar::showFrame() {
    const int frame = m_slider->value();
    m_view->showAnimationFrame(frame);
    if (frame < std::ssize(m_timing.delays))
        m_label->setText(frameText(frame + 1, m_slider->maximum() + 1, m_timing.delays[frame]));
}

void FrameBar::advance() {
    constexpr int retryMilliseconds = 10;
    if (m_view->isDrawing() || isInFigure(*m_view)) return m_timer.start(retryMilliseconds);
    const auto now = static_cast<double>(m_clock.elapsed());
    std::size_t frame = m_slider->value();
    const auto end = [&] { return m_frameStart + shownDelay(m_timing.delays[frame]); };
    for (; end() <= now; frame = (frame + 1) % m_timing.delays.size()) m_frameStart = end();
    m_slider->setValue(static_cast<int>(frame));
    m_timer.start(static_cast<int>(std::ceil(end() - now)));
}

} // namespace lloyd
