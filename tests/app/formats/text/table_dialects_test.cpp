#include "app/tables/cell.h"
#include "app/tables/encoding.h"
#include "tests/app/tables/table_samples.h"
#include "tests/support/errors.h"
#include "tests/support/suites.h"

namespace lloyd::test {

/// The ways in which one table can be written.
class TableDialectsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void readsText_data() {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QString>("names");
        QTest::addColumn<QString>("note");
        const auto row = [](const char* name, const QByteArray& text, const char* names, const char* note = "") {
            QTest::newRow(name) << text << names << note;
        };
        row("commas", "1.5,2\n-3,40\n", "1|2");
        row("no last line end", "x,y\n1.5,2\n-3,40", "x|y");
        row("semicolons", "x;y\n1.5;2\n-3;40\n", "x|y");
        row("tabs", "the x\tthe y\n1.5\t2\n-3\t40\n", "the x|the y");
        row("pipes", "x|y\n1.5|2\n-3|40\n", "x|y");
        row("aligned with spaces", "    x   y\n  1.5   2 \n -3    40\n", "x|y");
        row("aligned with tabs", "x\t\ty\n1.5\t2\n-3\t\t40\n", "x|y");
        row("names with spaces between spaces", "the x the y\n1.5 2\n-3 40\n", "1|2", "no names");
        row("padded", "x , y\n1.5,\t2\n -3 ,\t40 \n", "x|y");
        row("CRLF", "x,y\r\n1.5,2\r\n-3,40\r\n", "x|y");
        row("CR", "x,y\r1.5,2\r-3,40\r", "x|y");
        row("CR CR LF", "x,y\r\r\n1.5,2\r\r\n-3,40\r\r\n", "x|y");
        row("blank rows", "\nx,y\n\n1.5,2\n  \n-3,40\n\n", "x|y");
        row("empty cells among the data", "x,y\n1.5,2\n,\n-3,40\n", "x|y", "line 3");
        row("empty cells after the data", "x,y\n1.5,2\n\n-3,40\n,\n,\n", "x|y");
        row("quoted", "\"x;\"\"\",\"y,\nz\"\n\"1.5\",\"2\"\n-3,40\n", "x;\"|y,\nz");
        row("inch marks", "x,size,y\n1.5,\"5 wide,2\n-3,7\" wide,40\n", "x|y", "\"size\"");
        row("decimal commas", "1,5;2\n-3;40,000\n", "1|2");
        row("quoted decimal commas", "x,y\n\"1,5\",2\n-3,40\n", "x|y");
        row("decimal commas between spaces", "1,5 2,0\n-3,0 40,0\n", "1|2");
        row("a mark for each column", "x;y\n1,5;2.0\n-3;40.0\n", "x|y", "--decimal");
        row("commas in the names", "x, cm;y, kg\n1,5;2\n-3,0;40\n", "x, cm|y, kg");
        row("delimiter ends rows", "x,y\n1.5,2,\n-3,40,\n", "x|y");
        row("delimiter ends the header", "x,y,\n1.5,2\n-3,40\n", "x|y");
        row("short rows", "x,y,remark\n1.5,2\n-3,40,late\n", "x|y", "Row 1 (line 2) has 2 cells");
        row("sep line", "sep=;\r\nx;y\r\n1,5;2\r\n-3;40\r\n", "x|y");
        row("title", "Survey 2024\n\nx,y\n1.5,2\n-3,40\n", "x|y", "above line 3");
        row("title from a spreadsheet", "Survey,\n,\nx,y\n1.5,2\n-3,40\n", "x|y", "--skip-rows");
        row("title with a comma", "Survey, spring\nx,y\n1.5,2\n-3,40\n", "x|y", "above line 2");
        row("title and no header", "Some points\n1.5 2\n-3 40\n", "Some|points");
        row("settings above", "Samples,2\nBy,Ann\n\nx,y\n1.5,2\n-3,40\n", "x|y", "above line 4");
        row("merged cells above", ",Size,\nwho,x,y\nA,1.5,2\nB,-3,40\n", "x|y", "above line 2");
        row("units below the header", "x,y\ncm,kg\n1.5,2\n-3,40\n", "x|y", "read as 2 lines");
        row("comments", "# made by hand\n1.5 2\n# 7 8\n-3 40\n", "1|2", "title");
        row("comment among the rows", "x,y\n1.5,2\n# 7,8\n-3,40\n", "x|y", "among the rows is line 3");
        row("single quotes", "x,y\n'1.5','2'\n'-3','40'\n", "x|y");
        row("NumPy's header", "# made by hand\n# x y\n1.5e+00 2.0e+00\n-3.0e+00 4.0e+01\n", "x|y", "title");
        row("NumPy's header with commas", "# x,y\n1.5,2\n-3,40\n", "x|y", "--no-header");
        row("colours are no comments", "c,x,y\n#ff0000,1.5,2\n#00ff00,-3,40\n", "x|y", "\"c\"");
        row("totals", "who,x,y\nA,1.5,2\nB,-3,40\nTotal,-1.5,42\n", "x|y", "line 4 was left out as a total");
        row("footnote", "x,y\n1.5,2\n-3,40\n\nSource: us\n", "x|y", "footnotes");
        row("totals and a padded footnote", "w,x,y\nA,1.5,2\nB,-3,40\nSumme,-1.5,42\nBy us,,\n", "x|y", "\"By us\"");
        row("text and dates", "x,who,when,y\n1.5,\"A, B\",1.2.2024,2\n-3,C,2024-02-03,40\n", "x|y", "\"when\"");
        row("text with numbers and spaces", "x,room,y\n1.5,Room 101,2\n-3,Room 102,40\n", "x|y", "\"room\"");
        row("compact dates", "date,x,y\n20240131,1.5,2\n20240201,-3,40\n", "x|y", "(date)");
        row("dates as days", "Date Egg,x,y\n45322,1.5,2\n45323,-3,40\n", "x|y", "(date)");
        row("codes", "zip,x,y\n01234,1.5,2\n90210,-3,40\n", "x|y", "(identifier)");
        row("pandas' index", ",x,y\n0,1.5,2\n1,-3,40\n", "x|y", "(identifier)");
        row("R's write.csv", "\"\",\"x\",\"y\"\n\"1\",1.5,2\n\"2\",-3,40\n", "x|y", "(identifier)");
        row("R's write.table", "\"x\" \"s\" \"y\"\n\"1\" 1.5 \"a \\\"b\\\" c\" 2\n\"2\" -3 \"d\" 40\n", "x|y",
            "(identifier)");
        row("R's write.table with commas", "\"x\" \"y\"\n\"1\" 1,5 2\n\"2\" -3,0 40\n", "x|y", "(identifier)");
        row("row names with no quotes", "x\ty\nann\t1.5\t2\nbob\t-3\t40\n", "x|y", "column 1");
        row("counting header", "0,1\n1.5,2.0\n-3.0,40.0\n", "0|1", "--no-header");
        row("counting header and index", ",0,1\n0,1.5,2\n1,-3,40\n", "0|1", "(identifier)");
        row("years as names", "land,2023,2024\nA,1.5,2\nB,-3,40\n", "2023|2024", "--no-header");
        row("text and no header", "A,1.5,2\nB,-3,40\n", "2|3", "--header");
        row("repeated names", "x,x\n1.5,2\n-3,40\n", "x|x (2)", "Repeated");
        row("currency and per cent", "x;y\n1,50 €;2%\n-3,00 €;40%\n", "x|y", "\"2%\"");
        row("Windows-1252",
            "gr\xf6\xdf"
            "e;\x80\n1,5\xa0\x80;2\n\x96"
            "3;40\n",
            "größe|€", "signs");
        row("zero byte in a text", QByteArray("x,who,y\n1.5,Ann") + '\0' + "Lee,2\n-3,Bob Smith,40\n", "x|y",
            "\"who\"");
    }
    void readsText() {
        QFETCH(QByteArray, text);
        QFETCH(QString, names);
        QFETCH(QString, note);
        const Table table = tableFrom(text);
        QCOMPARE(joined(table.source.columnNames), names);
        QCOMPARE(valuesOf(table), (Values{1.5, 2, -3, 40}));
        if (note.isEmpty()) QCOMPARE(joined(table.notes), "");
        LLOYD_VERIFY_CONTAINS(joined(table.notes), note);
    }

    void readsTheSameWithItsGuessesGiven_data() { readsText_data(); }
    void readsTheSameWithItsGuessesGiven() {
        QFETCH(QByteArray, text);
        const Table guessed = tableFrom(text);
        TableOptions options;
        options.delimiter = guessed.dialect.delimiter;
        options.encoding = guessed.dialect.encoding;
        options.header = guessed.dialect.header;
        options.skipRows = guessed.dialect.skipRows;
        const Table told = tableFrom(text, options);
        QVERIFY(told.dialect == guessed.dialect);
        QCOMPARE(told.source.columnNames, guessed.source.columnNames);
        QCOMPARE(valuesOf(told), valuesOf(guessed));
    }

    void readsNumbers_data() {
        QTest::addColumn<QString>("cell");
        QTest::addColumn<char>("decimal");
        QTest::addColumn<double>("value");
        const auto row = [](const char* cell, char decimal, double value) {
            QTest::newRow(cell) << cell << decimal << value;
        };
        row("+.15e1", '.', 1.5);
        row("2.", '.', 2);
        row("0.30000000000000004", '.', 0.1 + 0.2);
        row("0,30000000000000004", ',', 0.1 + 0.2);
        row("1,5E+03", ',', 1500);
        row("1.5D-01", '.', 0.15);
        row("1e-999", '.', 0);
        row("1,234,567.25", '.', 1234567.25);
        row("12,34,567", '.', 1234567);
        row("1.234.567,25", ',', 1234567.25);
        row("1\u202f234,5", ',', 1234.5);
        row("1’234.5", '.', 1234.5);
        row("\u00a0−3", '.', -3);
        row("($1,200.50)", '.', -1200.5);
        row("12-", '.', -12);
        row("$ -", '.', 0);
        row("CHF 5", '.', 5);
        row("５．１", '.', 5.1);
        for (const char* word :
             {"1,23", "0,125", "1234,567", "1.2.3", "1-2", "--1", "(1", "5 kg", "1e", "0x10", "12:30"})
            row(word, '.', qQNaN());
        for (const char* word : {"1.5", "1,2,3", "1,5.2", "31.12.2024"}) row(word, ',', qQNaN());
    }
    void readsNumbers() {
        QFETCH(QString, cell);
        QFETCH(char, decimal);
        QFETCH(double, value);
        const double found = numberIn(cell.toStdString(), decimal);
        QVERIFY2(found == value || (qIsNaN(found) && qIsNaN(value)), qPrintable(QString::number(found, 'g', 17)));
    }

    void namesTheOptionThatSettlesADoubt_data() {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QString>("option");
        QTest::addColumn<Values>("guessed");
        QTest::addColumn<Values>("told");
        const auto row = [](const char* name, const QByteArray& text, const char* option, const Values& guessed,
                            const Values& told) { QTest::newRow(name) << text << option << guessed << told; };
        row("comma between semicolons", "x;y\n1,250;5\n", "--decimal point", {1.25, 5}, {1250, 5});
        row("comma in quotes", "x,y\n\"1,250\",5\n", "--decimal comma", {1250, 5}, {1.25, 5});
        row("point between semicolons", "x;y\n1.250;5\n", "--decimal comma", {1.25, 5}, {1250, 5});
        row("point between tabs", "1.250\t5\n", "--decimal comma", {1.25, 5}, {1250, 5});
        row("point above a smaller number", "x;y\n1.250;5\n950;6\n", "--decimal point", {1250, 5, 950, 6},
            {1.25, 5, 950, 6});
        row("one column of decimal commas", "x\n1,5\n2\n3,5\n4,5\n", "--delimiter comma", {1.5, 2, 3.5, 4.5},
            {1, 5, 3, 5, 4, 5});
        row("pairs of whole numbers", "1,5\n2,5\n", "--delimiter semicolon", {1, 5, 2, 5}, {1.5, 2.5});
        row("numbers as names", "a,7\nb,5\nc,6\n", "--header", {7, 5, 6}, {5, 6});
        row("whole numbers under a row that counts", "0,1\n2,3\n", "--header", {0, 1, 2, 3}, {2, 3});
        row("wavelengths", "400,410,420\n0.5,2,1\n", "--header", {400, 410, 420, 0.5, 2, 1}, {0.5, 2, 1});
        row("masses that could be years", "a,2000,1950\nb,3000,1000\n", "--header", {2000, 1950, 3000, 1000},
            {3000, 1000});
        row("first row that counts", "0,1\n2.5,3.5\n", "--no-header", {2.5, 3.5}, {0, 1, 2.5, 3.5});
    }
    void namesTheOptionThatSettlesADoubt() {
        QFETCH(QByteArray, text);
        QFETCH(QString, option);
        QFETCH(Values, guessed);
        QFETCH(Values, told);
        LLOYD_VERIFY_CONTAINS(joined(tableFrom(text).notes), option);
        QCOMPARE(valuesOf(tableFrom(text)), guessed);

        TableOptions options;
        const std::string value = option.section(' ', 1).toStdString();
        if (option.startsWith("--decimal")) options.decimal = decimalNamed(value);
        if (option.startsWith("--delimiter")) options.delimiter = delimiterNamed(value);
        if (option.endsWith("header")) options.header = option == "--header";
        QCOMPARE(valuesOf(tableFrom(text, options)), told);
        QVERIFY(!joined(tableFrom(text, options).notes).contains(option));
    }

    void readsEncodings_data() {
        QTest::addColumn<QString>("encoding");
        QTest::addColumn<QString>("word");
        QTest::addColumn<bool>("mark");
        for (const char* name : {"utf-8", "utf-16le", "utf-16be"}) QTest::newRow(name) << name << "😀😀é€" << false;
        for (const char* name : {"utf-8", "utf-16le", "utf-16be", "utf-32le", "utf-32be"})
            QTest::addRow("%s with a mark", name) << name << "😀😀é€" << true;
        QTest::newRow("windows-1252") << "windows-1252" << "é€éa" << false;
        QTest::newRow("shift_jis") << "shift_jis" << "ポストの" << false;
    }
    void readsEncodings() {
        QFETCH(QString, encoding);
        QFETCH(QString, word);
        QFETCH(bool, mark);
        // The rows' length is odd, so some letters lie across the parts in which the file is read.
        const std::string text =
            (mark ? "\ufeff" : "") + ("size\twho\r\n" + ("1,25\t" + word + "\r\n").repeated(400'000)).toStdString();
        const Table table = tableFrom(QByteArray::fromStdString(encodeText(text, encoding.toStdString())));
        QCOMPARE(table.dialect.encoding, encoding.toStdString());
        QCOMPARE(table.dialect.byteOrderMark, mark);
        QCOMPARE(table.columns[0].name, "size");
        QVERIFY(valuesOf(table) == Values(400'000, 1.25));
        Pacer pacer;
        QCOMPARE(categoriesOf(table, 1, 9, pacer).value_or(Categories()).names, std::vector{word.toStdString()});
    }

    void readsOneAccentedWord() {
        for (const char* encoding : {"utf-8", "windows-1252"})
            for (const std::string word : {"größe", "José", "Müller", "año", "m²", "°C", "€", "bill’s", "città"})
                QCOMPARE(tableFrom(QByteArray::fromStdString(encodeText(word + ";y\n1;2\n", encoding))).columns[0].name,
                         word);
    }

    void findsTheEncodingFarDown() {
        const Table table = tableFrom("x,who\n" + QByteArray("1.5,Ann Lee of Ulm\n").repeated(300'000) + "2,K\xf6ln\n");
        QCOMPARE(table.cells->row(300'000).cells[1], "Köln");
    }

    void takesAnyEncodingByName() {
        const Table table = tableFrom("\xc4\xeb\xe8\xed\xe0;y\n1;2\n", {.encoding = encodingNamed("CP1251")});
        QCOMPARE(table.columns[0].name, "Длина");
        QVERIFY(!encodingNamed("morse"));
    }

    void keepsEveryByteOfAnUnknownEncoding() {
        std::string bytes;
        for (int i = 0; i < 256; ++i) bytes += static_cast<char>(i);
        QVERIFY(encodeText(TextDecoder("windows-1252")(bytes).toStdString(), "windows-1252") == bytes);
    }
};

LLOYD_SUITE(TableDialectsTest)

} // namespace lloyd::test

#include "table_dialects_test.moc"
