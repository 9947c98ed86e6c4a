#pragma once

#include "gui/pages/page.h"

class QBoxLayout;

namespace lloyd {

class ResultPicker;
class Survey;

/// The page of a survey: a row of controls, the charts, and a conclusion in words. It starts the survey when it is
/// first shown for a subject.
class SurveyPage : public Page {
    Q_OBJECT
public:
    using Page::Page;

    /// Applies to the methods that its survey accepts.
    bool appliesTo(const Run* run) const override;
    QWidget& figure() override { return *m_figure; }

    /// Starts the survey afresh.
    virtual void start() = 0;

protected:
    /// Adds the entry of the Analyse menu that shows the page and starts it.
    void addStartAction(Commands& commands, const QString& text, const QKeySequence& key, const QString& toolTip);

    /// Lays the page out. Returns the row for controls.
    QBoxLayout* build(const Survey& survey, ResultPicker* picker);

    virtual QString conclusion() const = 0;
    virtual void open(int index) = 0;

    /// Whether the results are of settings that the document no longer has, so that showing the page starts afresh.
    virtual bool isStale() const { return false; }

private:
    void showEvent(QShowEvent* event) override;

    const Survey* m_survey = nullptr;
    QWidget* m_figure = nullptr;
};

} // namespace lloyd
