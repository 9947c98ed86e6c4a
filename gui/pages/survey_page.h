#pragma once

#include <QWidget>

class QBoxLayout;
class QLabel;

namespace lloyd {

class ResultPicker;
class Survey;

/// The tab of a survey: a row of controls, the charts, and what they come to in words. It starts the survey when it is
/// first shown for a data set.
class SurveyPage : public QWidget {
    Q_OBJECT
public:
    /// The charts and the words, without the controls.
    QWidget& figure() const { return *m_figure; }

    /// Starts afresh.
    virtual void start() = 0;

Q_SIGNALS:
    /// The document has been asked for the run of a result.
    void resultOpened();

protected:
    /// Lays the page out. Returns the row for controls.
    QBoxLayout* build(const Survey& survey, ResultPicker* picker);

    virtual QString conclusion() const = 0;
    virtual void open(int index) = 0;

private:
    void showEvent(QShowEvent* event) override;

    const Survey* m_survey = nullptr;
    QWidget* m_figure = nullptr;
};

} // namespace lloyd
