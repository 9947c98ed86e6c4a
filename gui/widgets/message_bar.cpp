#include "gui/widgets/message_bar.h"

#include "gui/paint/icons.h"
#include "gui/paint/theme.h"
#include "gui/widgets/controls.h"
#include "gui/widgets/option_words.h"

#include <QLabel>
#include <QPainter>
#include <QToolButton>

namespace lloyd {

MessageBar::MessageBar(const QString& name) : m_text(makeTextLabel(name)) {
    auto* dismiss = new QToolButton;
    dismiss->setIcon(iconOf("x-lg"));
    dismiss->setAutoRaise(true);
    dismiss->setToolTip("Dismiss");
    dismiss->setAccessibleName("Dismiss");
    connect(dismiss, &QToolButton::clicked, this, &MessageBar::clear);
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(14, 5, 5, 5);
    layout->addWidget(m_text, 1);
    layout->addWidget(dismiss, 0, Qt::AlignTop);
    hide();
}

void MessageBar::showError(const QString& message) {
    m_hasError = true;
    showNote(message);
}

void MessageBar::showNote(const QString& message) {
    if (!m_messages.contains(message)) m_messages << message;
    m_text->setText(inWindowWords(m_messages.join('\n')));
    show();
    update();
}

void MessageBar::clear() {
    m_messages.clear();
    m_text->clear();
    m_hasError = false;
    hide();
}

void MessageBar::paintEvent(QPaintEvent*) {
    const QColor color = m_hasError ? QColor(0xd9472b) : Theme(palette(), font()).accent;
    QPainter painter(this);
    painter.fillRect(rect(), withOpacity(color, 0.16));
    painter.fillRect(0, 0, 4, height(), color);
}

} // namespace lloyd
