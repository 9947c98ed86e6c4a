#pragma once

#include "app/explore/method_survey.h"
#include "gui/pages/survey_page.h"

namespace lloyd {

/// Every method's result on the open data, side by side.
class MethodsPage : public SurveyPage {
    Q_OBJECT
public:
    explicit MethodsPage(PageContext& context);

    bool appliesTo(const Run* run) const override { return !run || !run->subject->image(); }
    void addActions(Commands& commands) override;
    void start() override;

    const MethodSurvey& survey() const { return m_survey; }

private:
    QString conclusion() const override;
    void open(int index) override;
    bool isStale() const override;
    std::shared_ptr<const Grouping> truth() const;

    MethodSurvey m_survey;
};

} // namespace lloyd
