#pragma once

#include "app/explore/k_survey.h"
#include "gui/pages/survey_page.h"

class QSpinBox;

namespace lloyd {

/// Inertia and mean silhouette, or for a mixture BIC and likelihood, over a range of k, with a suggestion.
class ChooseKPage : public SurveyPage {
    Q_OBJECT
public:
    explicit ChooseKPage(PageContext& context);

    void addActions(Commands& commands) override;

    const KSurvey& survey() const { return m_survey; }
    void start() override;

private:
    QString conclusion() const override;
    void open(int index) override { m_survey.open(m_survey.fromK() + index); }
    bool isStale() const override { return m_survey.isStale(); }

    KSurvey m_survey;
    QSpinBox *m_from, *m_to, *m_starts;
    int m_widenedTo = 0; ///< The greatest k if `start` raised it past a suggested k, and otherwise 0.
};

} // namespace lloyd
