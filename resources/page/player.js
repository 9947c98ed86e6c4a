/* global makePainter */
"use strict";

// Plays, steps and scrubs the recording. A frame is [position, caption, wide pictures, narrow pictures]. The last
// picture of a list is the frame's own, and any before it show the centres gliding there.
(() => {
    const element = (id) => document.getElementById(id);
    const {frames, parts} = JSON.parse(element("recording").textContent);
    const paint = makePainter(element("picture"), parts);
    const narrow = matchMedia("(max-width: 600px)");
    const still = matchMedia("(prefers-reduced-motion: reduce)");
    const scrubber = element("scrubber");
    const last = frames.length - 1;
    let index = 0;
    let playing = false;
    let moves = 0; // Each move takes a number, and gives up once a later one has begun.

    const wait = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

    // A long run plays through in half a minute.
    const stepMilliseconds = () => Math.min(800, 30000 / frames.length) / element("speed").value;

    function showControls() {
        const [position, caption] = frames[index];
        element("words").setAttribute("aria-live", playing ? "off" : "polite");
        element("position").textContent = parts[position];
        element("caption").textContent = parts[caption];
        element("play").textContent = playing ? "Pause" : "Play";
        element("back").setAttribute("aria-disabled", index === 0);
        element("forward").setAttribute("aria-disabled", index === last);
        scrubber.value = index;
        scrubber.setAttribute("aria-valuetext", parts[position]);
    }

    async function moveTo(wanted, play = false) {
        const move = ++moves;
        const next = Math.max(0, Math.min(wanted, last));
        const glides = next === index + 1 && !still.matches;
        index = next;
        playing = play && index < last;
        showControls();
        const pictures = frames[index][narrow.matches ? 3 : 2].slice(glides ? 0 : -1);
        for (const picture of pictures) {
            await Promise.all([paint(picture), wait(0.4 * stepMilliseconds() / pictures.length)]);
            if (move !== moves) return;
        }
        await wait(0.6 * stepMilliseconds());
        if (move === moves && playing) moveTo(index + 1, true);
    }

    function togglePlaying() {
        if (playing) moveTo(index);
        else moveTo(index === last ? 0 : index + 1, true);
    }

    const back = () => moveTo(index - 1);
    const forward = () => moveTo(index + 1);
    const keys = new Map([
        [" ", togglePlaying],
        ["ArrowLeft", back],
        ["ArrowRight", forward],
        ["PageUp", back],
        ["PageDown", forward],
        ["Home", () => moveTo(0)],
        ["End", () => moveTo(last)],
    ]);

    document.addEventListener("keydown", (event) => {
        const targetUsesIt = event.target.matches(event.key === " " ? "button, select, summary" : "select");
        if (!keys.has(event.key) || targetUsesIt || event.altKey || event.ctrlKey || event.metaKey) return;
        event.preventDefault();
        keys.get(event.key)();
    });
    element("back").addEventListener("click", back);
    element("play").addEventListener("click", togglePlaying);
    element("forward").addEventListener("click", forward);
    scrubber.addEventListener("input", () => moveTo(scrubber.valueAsNumber));
    window.addEventListener("resize", () => moveTo(index, playing));
    scrubber.max = last;
    moveTo(0);
})();
