#pragma once

#include "app/explore/seed_survey.h"
#include "gui/pages/survey_page.h"

namespace lloyd {

/// The spread of final inertia and of iterations over many seeds, for each seeding method.
class SeedsPage : public SurveyPage {
    Q_OBJECT
public:
    explicit SeedsPage(PageContext& context);

    void addActions(Commands& commands) override;

    const SeedSurvey& survey() const { return m_survey; }
    void start() override { m_survey.start(); }

private:
    QString conclusion() const override;
    void open(int index) override { m_survey.open(m_survey.results()[index]); }

    SeedSurvey m_survey;
};

} // namespace lloyd
