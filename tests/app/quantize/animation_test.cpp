#include "app/formats/images/gif_writer.h"
#include "app/formats/images/image_reader.h"
#include "tests/app/cli/cli_suite.h"
#include "tests/app/quantize/test_animations.h"
#include "tests/app/quantize/test_images.h"
#include "tests/support/errors.h"
#include "tests/support/suites.h"

#include <QRandomGenerator>

namespace lloyd::test {

/// Animations, from the file that is read to the file that is written.
class AnimationTest : public CliSuite {
    Q_OBJECT

    /// Pixels are spelt as letters: red, green, blue, a half-clear white, that over red, and a dot for clear.
    static QMap<QChar, QRgb> letters() {
        return {{'r', 0xffff0000}, {'g', 0xff00ff00}, {'b', 0xff0000ff},
                {'w', 0x80ffffff}, {'p', 0xffff8080}, {'.', 0}};
    }

    static QImage row(const QString& text) {
        return painted(static_cast<int>(text.size()), 1, [&](int x, int) { return letters()[text[x]]; });
    }

    static std::vector<ApngFrame> rows(const QString& text) {
        std::vector<ApngFrame> frames;
        for (const QString& frame : text.split(' ')) frames.push_back({row(frame)});
        return frames;
    }

    LoadedImage read(const QString& name) const {
        Pacer pacer;
        return readImage(folder->filePath(name), pacer);
    }

    QString spelt(const QString& name) const {
        QString text;
        for (const QImage& frame : framesOf(read(name))) {
            for (int x = 0; x < frame.width(); ++x) text += letters().key(frame.pixel(x, 0), '?');
            text += ' ';
        }
        return text.trimmed();
    }

    /// Returns a GIF of frames that have one row. `ApngFrame::disposal` is taken as GIF's number.
    static QByteArray gifFile(const std::vector<ApngFrame>& frames, QSize size = {4, 1}) {
        Pacer pacer;
        GifEncoder encoder(size, GifEncoder::Kind::Looping);
        const std::vector<Argb> palette{letters()['r'], letters()['g'], letters()['b'], 0};
        for (const ApngFrame& frame : frames) {
            IndexedImage image{frame.image.size(), Labels(frame.image.width(), 4), palette};
            for (int x = 0; x < frame.image.width(); ++x)
                image.labels.view().set(
                    x, static_cast<int>(std::ranges::find(palette, frame.image.pixel(x, 0)) - palette.begin()));
            encoder.add(image, pacer, {}, frame.corner);
        }
        QByteArray gif = encoder.finish();
        qsizetype at = 0;
        for (const ApngFrame& frame : frames) {
            at = gif.indexOf("\x21\xf9\x04", at) + 3;
            gif[at] = static_cast<char>(frame.disposal << 2 | 1);
        }
        return gif;
    }

    /// A square crosses the top of a gradient. Each sample is off by up to `jitter` levels.
    static std::vector<ApngFrame> squareOverRamps(int jitter) {
        QRandomGenerator random(1);
        const QImage ramps = colorRamps(192, 96);
        std::vector<ApngFrame> frames;
        for (int left = 0; left < 180; left += 30)
            frames.push_back({painted(192, 96, [&](int x, int y) {
                const QRgb color =
                    QRect(left, 6, 24, 24).contains(x, y) ? qRgb(250, 9 * y - 50, 20) : ramps.pixel(x, y);
                const auto off = [&](int level) { return qBound(0, level + random.bounded(-jitter, jitter + 1), 255); };
                return qRgb(off(qRed(color)), off(qGreen(color)), off(qBlue(color)));
            })});
        return frames;
    }

private Q_SLOTS:
    void drawsFramesAsTheFileSays_data() {
        QTest::addColumn<QByteArray>("file");
        QTest::addColumn<QString>("expected");
        const auto gif = [](char disposal) {
            return gifFile({{row("rrr")}, {row("g."), {1, 0}, disposal}, {row("b"), {3, 0}}});
        };
        QTest::newRow("GIF keeps") << gif(1) << "rrr. rgr. rgrb";
        QTest::newRow("GIF clears") << gif(2) << "rrr. rgr. r..b";
        QTest::newRow("GIF restores") << gif(3) << "rrr. rgr. rrrb";
        QTest::newRow("GIF without its last byte") << gif(1).chopped(1) << "rrr. rgr. rgrb";
        QTest::newRow("GIF with stray bytes")
            << gif(1).replace("\x21\xf9", QByteArray("\0\x21\xf9", 3)) << "rrr. rgr. rgrb";
        QTest::newRow("GIF frame beyond the canvas")
            << gifFile({{row("rrrr")}, {row("gb"), {3, 0}}}, {5, 1}).replace(6, 1, "\4") << "rrrr rrrg";
        const auto png = [](char disposal, char blend) {
            return apngFile({{row("rrr.")}, {row("w.w"), {1, 0}, disposal, blend}, {row("b")}});
        };
        QTest::newRow("PNG replaces and keeps") << png(0, 0) << "rrr. rw.w bw.w";
        QTest::newRow("PNG blends and clears") << png(1, 1) << "rrr. rprw b...";
        QTest::newRow("PNG restores") << png(2, 1) << "rrr. rprw brr.";
        QTest::newRow("PNG restores its first") << apngFile({{row("rr"), {}, 2}, {row("g")}}) << "rr g.";
        QTest::newRow("PNG hides its first") << apngFile(rows("rr gg bb"), 0, true) << "gg bb";
    }
    void drawsFramesAsTheFileSays() {
        QFETCH(QByteArray, file);
        folder->add("in", file);
        QTEST(spelt("in"), "expected");
    }

    void keepsFramesAndTimingThroughEveryFormat_data() {
        QTest::addColumn<int>("plays");
        for (const int plays : {0, 1, 3}) QTest::addRow("%d plays", plays) << plays;
    }
    void keepsFramesAndTimingThroughEveryFormat() {
        QFETCH(int, plays);
        const QString text = "rg.bb rg.bb r.gbb bbgb. bbrbg ..... .rrr.";
        std::vector frames = rows(text);
        for (std::uint16_t ticks = 0; ApngFrame & frame : frames) frame.ticks = ticks++;
        QString input = "0.png";
        folder->add(input, apngFile(frames, plays));
        for (const QString output : {"1.gif", "2.webp", "3.png", "4.webp", "5.gif", "6.png"}) {
            const QJsonObject json = run("quantize " + std::exchange(input, output) + " -k 8 -o " + output);
            QCOMPARE(json["frames"].toInt(), 7);
            QVERIFY(json["lossless"].toBool());
            QCOMPARE(spelt(output), text);
            QVERIFY(read(output).animation->timing() ==
                    (Timing{{0, 100, 200, 300, 400, 500, 600}, static_cast<std::uint32_t>(plays)}));
        }
        // A GIF counts the repeats, and has no count if there are none.
        QCOMPARE(contents("1.gif").contains("NETSCAPE2.0"), plays != 1);
        QCOMPARE(contents("1.gif").contains("NETSCAPE2.0\3\1\2"), plays == 3);
    }

    void keepsTranslucentFrames() {
        folder->add("in.png", apngFile(rows("rwrrg wwrrb wrr.w")));
        for (const QString output : {"out.png", "out.webp", "out.gif"}) {
            run("quantize in.png -k 8 -o " + output);
            QCOMPARE(spelt(output), output == "out.gif" ? "r?rrg ??rrb ?rr.?" : "rwrrg wwrrb wrr.w");
        }
    }

    void roundsDelaysWithoutDrift_data() {
        QTest::addColumn<int>("rate");
        QTest::addColumn<QString>("output");
        QTest::addColumn<std::vector<double>>("expected");
        QTest::newRow("GIF") << 30 << "out.gif" << std::vector<double>{30, 40, 30};
        QTest::newRow("too fast for a GIF") << 75 << "out.gif" << std::vector<double>{20, 20, 20};
        QTest::newRow("WebP") << 30 << "out.webp" << std::vector<double>{33, 34, 33};
        QTest::newRow("PNG") << 30 << "out.png" << std::vector<double>(3, 1000.0 / 30);
    }
    void roundsDelaysWithoutDrift() {
        QFETCH(int, rate);
        QFETCH(QString, output);
        std::vector frames = rows("r g b");
        for (ApngFrame& frame : frames) frame.perSecond = rate;
        folder->add("in.png", apngFile(frames));
        QCOMPARE(run("quantize in.png -k 4 -o " + output)["losses"].toArray().contains("timing"), output != "out.png");
        QTEST(read(output).animation->timing().delays, "expected");
    }

    void stillPartsDoNotFlicker_data() {
        QTest::addColumn<QString>("options");
        for (const char* options :
             {"", "--dither floyd-steinberg", "--dither ordered", "--dither auto", "--despeckle 8",
              "--matte #ffffff --own-colors", "--dither floyd-steinberg --despeckle 2 --resize 96x96"})
            QTest::newRow(*options ? options : "plain") << options;
    }
    void stillPartsDoNotFlicker() {
        QFETCH(QString, options);
        folder->add("in.png", apngFile(squareOverRamps(2)));
        run("quantize in.png -k 16 -o out.gif " + options);
        const QList<QImage> frames = framesOf(read("out.gif"));
        QCOMPARE(frames.size(), 6);
        const int scale = 192 / frames[0].width();
        for (int frame = 0; frame < 6; ++frame) {
            const int next = (frame + 1) % 6;
            for (int y = 0; y < frames[0].height(); ++y)
                for (int x = 0; x < frames[0].width(); ++x) {
                    const auto covered = [&](int index) {
                        return QRect(30 * index, 6, 24, 24).contains(x * scale, y * scale);
                    };
                    if (!covered(frame) && !covered(next))
                        QCOMPARE(frames[next].pixel(x, y), frames[frame].pixel(x, y));
                }
            QVERIFY(qRed(frames[next].pixel((30 * next + 12) / scale, 18 / scale)) > 200);
        }
    }

    void storesOnlyWhatChanges() {
        folder->add("in.png", apngFile(squareOverRamps(0)));
        for (const QString suffix : {"gif", "png", "webp"}) {
            const QString command = "quantize in.png -k 32 --dither floyd-steinberg -o out." + suffix;
            QVERIFY(run(command)["output_bytes"].toInt() < 2 * run(command + " --first-frame")["output_bytes"].toInt());
        }
    }

    void measuresAllTheFrames() {
        folder->add("in.png", apngFile(rows("rr rr rg")));
        const QJsonObject json = run("quantize in.png -k 1 --lock #ff0000 -o out.png");
        QCOMPARE(json["palette_sizes"].toArray(), QJsonArray{6});
        QCOMPARE(json["psnr_db"].toDouble(), 10 * std::log10(18.0 / 2));
    }

    void aLongAnimationKeepsAColorOfOnePixel() {
        std::vector<ApngFrame> frames{{painted(500, 400, [](int, int) { return letters()['r']; })}};
        for (int frame = 1; frame < 90; ++frame) frames.push_back({row(frame == 50 ? "g" : "r")});
        folder->add("in.png", apngFile(frames));
        QVERIFY(isSampled(read("in.png")));
        QVERIFY(run("quantize in.png -k 2 -o out.gif")["lossless"].toBool());
    }

    void stillOutputsSayThatTheyHaveOneFrame() {
        folder->add("in.png", apngFile(rows("rg gb")));
        for (const QString output : {"out.gif --masks masks", "out.svg"})
            LLOYD_VERIFY_CONTAINS(attempt("quantize in.png -k 4 -o " + output).errors, "cannot hold an animation");
    }

    void aSceneWithoutTheKeyHasTheFirstFrame() {
        folder->add("in.png", apngFile(rows("rg gb")));
        run("quantize in.png -k 4 -o out.gif --save new.lloyd");
        QCOMPARE(run("replay new.lloyd")["k"].toInt(), 3);
        folder->add("old.lloyd", contents("new.lloyd").replace("all_frames", "unknown"));
        QCOMPARE(run("replay old.lloyd")["k"].toInt(), 2);
    }

    void saysHowManyFramesFitInMemory() {
        if (!buildFitsMemoryLimit) QSKIP("This build cannot run under a memory limit.");
        // Each frame changes every row, so each takes 16 MB.
        std::vector<ApngFrame> frames{{painted(2000, 2000, [](int, int) { return grey(0); })}};
        for (int frame = 1; frame < 200; ++frame)
            frames.push_back({painted(1, 2000, [&](int, int) { return grey(frame); })});
        folder->add("in.png", apngFile(frames));
        const CliResult result = CliProcess(*folder, "quantize in.png -k 4 -o out.gif --backend cpu --threads 2", {},
                                            limiting(RLIMIT_AS, 1 << 30))
                                     .finish();
        QCOMPARE(result.status, 1);
        LLOYD_VERIFY_CONTAINS(result.errors, "in.png\": there is enough memory for only ");
        LLOYD_VERIFY_CONTAINS(result.errors, " of its 200 frames");
    }

    void refusesWhatItCannotRead_data() {
        QTest::addColumn<QByteArray>("file");
        QTest::addColumn<QString>("message");
        QTest::newRow("too many pixels") << gifFile(std::vector<ApngFrame>(13, {row("r")}), {20'000, 20'000})
                                         << "5,000 megapixels";
        QTest::newRow("too many frames") << gifFile(std::vector<ApngFrame>(50'001, {row("r")})) << "50,001 frames";
        QTest::newRow("GIF cut short") << gifFile(rows("rr gg bb")).chopped(3) << "cut short";
        QTest::newRow("PNG cut short") << apngFile(rows("rr gg bb")).chopped(20) << "cut short";
        QTest::newRow("PNG frame outside") << apngFile({{row("rr")}, {row("gg"), {1, 0}}}) << "outside";
    }
    void refusesWhatItCannotRead() {
        QFETCH(QByteArray, file);
        QFETCH(QString, message);
        folder->add("in", file);
        const auto cap = buildFitsMemoryLimit ? limiting(RLIMIT_AS, 1 << 30) : nullptr;
        LLOYD_VERIFY_CONTAINS(
            CliProcess(*folder, "quantize in -k 4 -o out.gif --backend cpu --threads 2", {}, cap).finish().errors,
            message);
        QVERIFY(!QFile::exists(folder->filePath("out.gif")));
    }
};

LLOYD_SUITE(AnimationTest)

} // namespace lloyd::test

#include "animation_test.moc"
