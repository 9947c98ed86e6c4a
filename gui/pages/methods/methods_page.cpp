#include "gui/pages/methods/methods_page.h"

#include "gui/pages/methods/method_tiles.h"
#include "gui/widgets/controls.h"

#include <QLabel>
#include <QPushButton>

namespace lloyd {

MethodsPage::MethodsPage(PageContext& context)
    : SurveyPage(context, {.id = "methods",
                           .title = "Met&hods",
                           .key = Qt::CTRL | Qt::SHIFT | Qt::Key_A,
                           .toolTip = "What each method finds in this data, and how long it takes.",
                           .followsRun = false}),
      m_survey(context.document) {
    QBoxLayout* controls = build(m_survey, new MethodTiles(m_survey, context));
    QLabel* hint = makeTextLabel("methods hint");
    hint->setText("Click a result, or use the arrow keys and Enter, to open it.");
    auto* again = new QPushButton("Run Again");
    again->setToolTip("Runs each method with the settings that it last had, and with the present k.");
    connect(again, &QPushButton::clicked, this, &MethodsPage::start);
    controls->addWidget(hint, 1);
    controls->addWidget(again);

    const auto keepUp = [this] {
        if (isVisible() && m_survey.subject() && isStale()) start();
    };
    connect(&context.explorer, &TableExplorer::changed, this, keepUp);
    connect(&document().playback(), &Playback::runReplaced, this, keepUp);
}

void MethodsPage::addActions(Commands& commands) {
    addStartAction(commands, "Try &Every Method", {},
                   "Runs all the methods on this data, and shows them side by side.");
}

void MethodsPage::start() {
    context().explorer.suggestGrouping();
    m_survey.start(truth());
}

void MethodsPage::open(int index) {
    const RunSettings settings = m_survey.results()[index].settings; // A copy, since the survey may start afresh.
    document().runWith(settings);
}

bool MethodsPage::isStale() const {
    return m_survey.isStale(truth());
}

std::shared_ptr<const Grouping> MethodsPage::truth() const {
    const TableExplorer& explorer = context().explorer;
    const Run* run = document().run();
    return run && explorer.look().subject == run->subject ? explorer.grouping() : nullptr;
}

QString MethodsPage::conclusion() const {
    const auto hasAgreement = [](const MethodResult& result) { return result.agreement.has_value(); };
    if (std::ranges::none_of(m_survey.results(), hasAgreement)) return "Grey points are noise, in no cluster.";
    return QString("Agreement is the adjusted Rand index against %1: 1 for the same groups, and about 0 by chance. "
                   "Grey points are noise.")
        .arg(m_survey.truth() ? "the column “" + m_survey.truth()->title + "”" : "the true blobs");
}

} // namespace lloyd
