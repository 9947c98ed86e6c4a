#include "gui/pages/survey_page.h"

#include "app/explore/survey.h"
#include "gui/widgets/commands.h"
#include "gui/widgets/controls.h"
#include "gui/widgets/result_picker.h"

#include <QAction>
#include <QLabel>

namespace lloyd {

bool SurveyPage::appliesTo(const Run* run) const {
    return !run || m_survey->accepts(run->settings.method());
}

void SurveyPage::addStartAction(Commands& commands, const QString& text, const QKeySequence& key,
                                const QString& toolTip) {
    const auto showAndStart = [this] {
        Q_EMIT wanted();
        setFocus();
        start();
    };
    commands.add(commands.exploreMenu, text, key, showAndStart, [this] { return appliesTo(document().run()); })
        ->setToolTip(toolTip);
}

QBoxLayout* SurveyPage::build(const Survey& survey, ResultPicker* picker) {
    m_survey = &survey;
    m_figure = makePaper();
    QLabel* words = makeTextLabel(picker->accessibleName() + " conclusion");
    words->setContentsMargins(14, 8, 14, 0);
    m_figure->layout()->addWidget(words);
    m_figure->layout()->addWidget(picker);
    picker->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    setFocusProxy(picker);

    auto* controls = new QHBoxLayout;
    controls->setContentsMargins(14, 6, 6, 6);
    controls->setSpacing(6);
    QVBoxLayout* column = makeStack(this);
    column->addLayout(controls);
    column->addWidget(m_figure, 1);

    connect(picker, &ResultPicker::opened, this, [this](int index) {
        open(index);
        Q_EMIT resultOpened();
    });
    connect(&survey, &Survey::changed, this, [this, picker, words] {
        if (!m_survey->subject() && isVisible()) return start();
        picker->refresh();
        words->setText(m_survey->subject() && m_survey->subject()->empty() ? "There are no points yet." : conclusion());
    });
    return controls;
}

void SurveyPage::showEvent(QShowEvent*) {
    if (!m_survey->subject() || isStale()) start();
}

} // namespace lloyd
