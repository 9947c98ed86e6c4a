#include "gui/shell/welcome_strip.h"

#include "gui/paint/icons.h"
#include "gui/paint/theme.h"
#include "gui/widgets/controls.h"

#include <QLabel>
#include <QPainter>
#include <QPushButton>
#include <QToolButton>

namespace lloyd {

WelcomeStrip::WelcomeStrip() {
    setObjectName("welcome");
    QLabel* words = makeTextLabel("welcome words");
    words->setText("Welcome! Watch these points being clustered: Space pauses, and → takes a step. Or begin here:");
    auto* choices = new QHBoxLayout;
    const auto addChoice = [&](const QString& icon, const QString& text, const QString& toolTip, auto signal) {
        auto* button = new QPushButton(iconOf(icon), ' ' + text);
        button->setAccessibleName(text);
        button->setToolTip(toolTip);
        connect(button, &QPushButton::clicked, this, signal);
        choices->addWidget(button);
    };
    addChoice("mortarboard", "Take a Lesson", "Guided examples of how each method works, and how it fails.",
              &WelcomeStrip::lessonWanted);
    addChoice("table", "Explore a Table", "Finds the groups in a table of yours, or in a sample.",
              &WelcomeStrip::tableWanted);
    addChoice("palette", "Quantize a Photo", "Reduces a photo of yours, or a sample, to a few colours.",
              &WelcomeStrip::photoWanted);
    choices->addStretch();

    auto* close = new QToolButton;
    close->setIcon(iconOf("x-lg"));
    close->setAutoRaise(true);
    close->setToolTip("Do not show this again");
    close->setAccessibleName(close->toolTip());
    connect(close, &QToolButton::clicked, this, [this] {
        m_dismissed = true;
        hide();
    });

    auto* layout = new QGridLayout(this);
    layout->setContentsMargins(14, 6, 5, 8);
    layout->addWidget(words, 0, 0);
    layout->addWidget(close, 0, 1, Qt::AlignTop);
    layout->addLayout(choices, 1, 0, 1, 2);
    layout->setColumnStretch(0, 1);
    hide();
}

void WelcomeStrip::paintEvent(QPaintEvent*) {
    QPainter(this).fillRect(rect(), withOpacity(Theme(palette(), font()).accent, 0.14));
}

} // namespace lloyd
