/* exported makePainter */
"use strict";

// Paints recorded pictures on a canvas. They are made of numbered parts, which app/export/web_page.cpp writes:
//   a picture is [width, height, marks];
//   a mark is [kind, style, ...what the function of that kind takes below];
//   a style is [clip, transform, opacity, fill, stroke, stroke width, dashes, cap].
function makePainter(canvas, parts) {
    const context = canvas.getContext("2d");
    let latest = null;
    let bitmaps = new Map();

    const kinds = {
        path([fill, stroke], data, fillRule) {
            const path = new Path2D(data);
            if (fill) context.fill(path, fillRule);
            if (stroke) context.stroke(path);
        },
        discs(_, places, colors) {
            parts[colors].forEach((color, i) => {
                context.fillStyle = parts[color];
                context.beginPath();
                context.arc(...parts[places].slice(3 * i, 3 * i + 3), 0, 2 * Math.PI);
                context.fill();
            });
        },
        // This device may have another font than the window had, so the text is fitted to its recorded width.
        text(_, text, x, y, width, font) {
            context.font = `${font} "DejaVu Sans", Verdana, sans-serif`;
            context.transform(width / context.measureText(text).width, 0, 0, 1, x, y);
            context.fillText(text, 0, 0);
        },
        bitmap(_, url, ...area) {
            context.drawImage(bitmaps.get(url), ...area);
        },
    };

    function paintMark([kind, style, ...shape]) {
        const [clip, transform, opacity, fill, stroke, lineWidth, dashes, lineCap] = parts[style];
        context.save();
        context.clip(new Path2D(parts[clip]));
        context.transform(...transform);
        context.setLineDash(dashes);
        Object.assign(context, {globalAlpha: opacity, lineWidth, lineCap, lineJoin: "round"});
        if (fill) context.fillStyle = fill;
        if (stroke) context.strokeStyle = stroke;
        kinds[kind]([fill, stroke], ...shape);
        context.restore();
    }

    async function decode(url) {
        const image = new Image();
        image.src = parts[url];
        await image.decode();
        return image;
    }

    // Resolves once the picture is painted, or a later one has been asked for.
    return async (picture) => {
        latest = picture;
        const [width, height, numbers] = parts[picture];
        const marks = numbers.map((number) => parts[number]);
        const urls = marks.filter(([kind]) => kind === "bitmap").map(([, , url]) => url);
        const decoded = await Promise.all(urls.map(async (url) => [url, bitmaps.get(url) || await decode(url)]));
        if (latest !== picture) return;
        bitmaps = new Map(decoded);
        canvas.style.setProperty("--shape", width / height);
        canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
        canvas.height = Math.round(canvas.width * height / width);
        context.scale(canvas.width / width, canvas.height / height);
        marks.forEach(paintMark);
    };
}
