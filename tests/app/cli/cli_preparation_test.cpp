#include "tests/app/cli/cli_suite.h"
#include "tests/support/errors.h"
#include "tests/support/suites.h"

#include <set>

namespace lloyd::test {

/// A table's preparation from end to end: the default answer, its report, and its way through a scene.
class CliPreparationTest : public CliSuite {
    Q_OBJECT

    /// Three groups that take turns, in `age` and a long-tailed `spend`, among columns that would mislead. Some ages
    /// are missing.
    static QByteArray customers() {
        QString text = "customer_id,zip,joined,plan,lat,lon,spend,age,visits,rating\n";
        for (int row = 0; row < 300; ++row) {
            const int group = row % 3;
            const double noise = std::fmod(row * 0.618034, 1);
            text += QString("%1,%2,2024-0%3-%4,%5,%6,%7,%8,%9,%10,%11\n")
                        .arg(5000 + row)
                        .arg(10'000 + row * 7919 % 80'000)
                        .arg(1 + 3 * group)
                        .arg(10 + row % 17)
                        .arg(group == 0 ? "Free" : "Paid")
                        .arg(20 * group + noise)
                        .arg(group == 0 ? 179 + noise : -170 + 30 * group - noise)
                        .arg(std::exp(3 * group + 3 * noise * noise * noise))
                        .arg(row % 20 == 0   ? ""
                             : row % 50 == 1 ? "-9999"
                                             : QString::number(25 + 15 * group + row % 4))
                        .arg(10 * group + row % 2)
                        .arg(group + noise / 5);
        }
        return text.toUtf8();
    }

    /// Whether the labels are the three groups, under any numbers.
    bool foundTheGroups(const QString& file) const {
        const QByteArrayList labels = contents(file).trimmed().split('\n');
        for (int row = 0; row < labels.size(); ++row)
            if (labels[row] != labels[row % 3]) return false;
        return labels.size() == 300 && std::set(labels.begin(), labels.end()).size() == 3;
    }

private Q_SLOTS:
    void aSceneAndPredictRepeatTheDecisions_data() {
        QTest::addColumn<QString>("options");
        QTest::newRow("defaults") << "";
        QTest::newRow("a category and a date") << "--columns plan,joined,visits";
        QTest::newRow("places on a globe") << "--columns lat,lon";
        QTest::newRow("a given logarithm") << "--columns spend,visits --log spend --no-standardize";
    }
    void aSceneAndPredictRepeatTheDecisions() {
        QFETCH(QString, options);
        folder->add("t.csv", customers());
        const QJsonObject made =
            run("cluster t.csv -k 3 --restarts 5 --labels a.txt --save s.lloyd --centroids c.csv " + options);
        QVERIFY(foundTheGroups("a.txt"));
        QCOMPARE(made["notes"].toArray().size(), 1);
        const QJsonObject replayed = run("replay s.lloyd --labels b.txt");
        for (const char* key : {"centroids", "preparation", "notes"}) QVERIFY2(replayed[key] == made[key], key);
        QCOMPARE(run("predict t.csv --model s.lloyd --labels c.txt")["centroids"], made["centroids"]);
        run("cluster t.csv -k 3 --init c.csv --labels d.txt " + options);
        for (const char* file : {"b.txt", "c.txt", "d.txt"}) QCOMPARE(contents(file), contents("a.txt"));
    }

    void reportsEachColumnAndTheUsersUnits() {
        folder->add("t.csv", customers());
        const QJsonObject json = run("cluster t.csv -k 3 --restarts 5 --exclude lat,lon");
        QCOMPARE(json["columns"].toArray(), QJsonArray({"spend", "age", "visits", "rating"}));
        QStringList roles, transforms;
        for (const auto column : json["preparation"].toArray()) {
            roles << column.toObject()["role"].toString();
            if (column.toObject()["used"].toBool()) transforms << column.toObject()["transform"].toString();
        }
        QCOMPARE(roles.first(4), QStringList({"identifier", "identifier", "date", "category"}));
        QCOMPARE(transforms.first(2), QStringList({"logarithm, z-score", "z-score"}));
        for (const auto centroid : json["centroids"].toArray()) {
            const double age = centroid.toArray()[1].toDouble();
            QVERIFY(age > 25 && age < 60);
        }
    }

    void predictReadsNumbersAsTheModelsFileWasRead() {
        folder->add("m.csv", "name;x\na;1,25\nb;1,5\nc;900,5\nd;1000,5\n");
        run("cluster m.csv -k 2 --save s.lloyd --labels a.txt");
        folder->add("n.csv", "name;x\na;1.250\nb;-9999\n");
        run("predict n.csv --model s.lloyd --labels b.txt");
        QCOMPARE(contents("b.txt"), contents("a.txt").split('\n')[3] + "\n-1\n");
    }

    void predictNamesAFractionWhereTheModelHadPercentages() {
        folder->add("m.csv", "w,share\n1,50%\n2,55%\n1,5%\n2,6%\n");
        run("cluster m.csv -k 2 --no-standardize --save s.lloyd");
        folder->add("n.csv", "w,share\n1,0.5\n2,0.05\n");
        LLOYD_VERIFY_CONTAINS(attempt("predict n.csv --model s.lloyd").errors, "0.5 could mean 50% or 0.5%");
        folder->add("n.csv", "w,share\n1,50\n2,5\n");
        QCOMPARE(run("predict n.csv --model s.lloyd")["sizes"].toArray(), QJsonArray({1, 1}));
    }

    void predictKnowsDatesAndLevelsThatAreSpeltOtherwise() {
        folder->add("m.csv",
                    "when,region,plan\n20/01/2024,1,Pro\n01/02/2024,1,Pro\n25/11/2024,2,Free\n02/12/2024,2,Free\n");
        folder->add(
            "n.csv",
            "when,region,plan\n01/20/2024,1.0,PRO\n02/01/2024,1.0,PRO\n11/25/2024,2.0,FREE\n12/02/2024,2.0,FREE\n");
        for (const QString column : {"when", "region", "plan"}) {
            run("cluster m.csv -k 2 --categories region --save s.lloyd --labels a.txt --columns " + column);
            run("predict n.csv --model s.lloyd --labels b.txt");
            QCOMPARE(contents("b.txt"), contents("a.txt"));
        }
    }

    void distancesAreInTheFilesOwnUnits() {
        folder->add("t.csv", "id,a,b\n1,0,0\n7,3,400\n9,-9999,1\n");
        const QJsonObject json = run("distances t.csv --metric l1");
        QCOMPARE(json["sum"], 403);
        QCOMPARE(json["rows_left_out"], 1);
    }

    void contradictingOptionsAreRefused() {
        folder->add("t.csv", "a,b\n1,2\n3,5\n");
        for (const char* options : {"--standardize --no-standardize", "--log a --no-log", "--gaps guess"})
            QCOMPARE(attempt(QString("cluster t.csv -k 1 ") + options).status, 2);
        LLOYD_VERIFY_CONTAINS(attempt("cluster t.csv -k 1 --columns a --log b").errors, "not clustered as a number");
    }
};

} // namespace lloyd::test

LLOYD_SUITE(lloyd::test::CliPreparationTest)
#include "cli_preparation_test.moc"
