#include "gui/panels/activity_bar.h"

#include "app/document/document.h"
#include "gui/widgets/controls.h"

#include <QLabel>
#include <QProgressBar>
#include <QPushButton>

namespace lloyd {

ActivityBar::ActivityBar(const Document& document, QAction* cancel)
    : m_document(&document), m_text(makeTextLabel("activity")), m_progress(new QProgressBar) {
    m_text->setWordWrap(false);
    m_progress->setTextVisible(false);
    m_progress->setFixedSize(160, 10);
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    layout->addStretch(1);
    layout->addWidget(m_text);
    layout->addWidget(m_progress);
    layout->addWidget(makeButton(cancel));
    // The bar keeps its room while hidden, so that the views do not change size when it appears.
    QSizePolicy policy = sizePolicy();
    policy.setRetainSizeWhenHidden(true);
    setSizePolicy(policy);
    hide();

    connect(&m_timer, &QTimer::timeout, this, &ActivityBar::showActivity);
    connect(&document, &Document::activityChanged, this, [this] {
        if (!m_document->activity()) {
            m_timer.stop();
            hide();
        } else if (!m_timer.isActive()) {
            m_timer.start(300);
        }
    });
}

void ActivityBar::showActivity() {
    const std::optional<Activity> activity = m_document->activity();
    if (!activity) return;
    constexpr int steps = 1000;
    m_text->setText(activity->text + "…");
    m_progress->setMaximum(activity->fraction > 0 ? steps : 0);
    m_progress->setValue(static_cast<int>(activity->fraction * steps));
    m_timer.start(100);
    show();
}

} // namespace lloyd
