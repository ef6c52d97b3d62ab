// SPDX-License-Identifier: MIT
/** @file What all figures share. They are styled by attributes, so a saved one looks the same. */
import { byId, html, svg } from "./dom.js";

export const ink = "#1c2530";
export const softInk = "#5a6673";
export const gridInk = "#e6eaee";
const figureFont = "Helvetica, Arial, sans-serif";

const ruler = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));
ruler.font = `12px ${figureFont}`;

/** @param {string} text */
export const textWidth = (text) => ruler.measureText(text).width;

/** The text, less as much of its middle as it takes to fit. @param {string} text @param {number} width */
export function fitted(text, width) {
    if (textWidth(text) <= width) return text;
    const letters = [...text];
    for (let half = Math.min(60, letters.length >> 1); half > 0; half--) {
        const short = `${letters.slice(0, half).join("")}…${letters.slice(-half).join("")}`;
        if (textWidth(short) <= width) return short;
    }
    return "";
}

/** The start of a taxon's name, or nothing if too little fits. @param {string} name @param {number} width */
export function clipped(name, width) {
    if (textWidth(name) <= width) return name;
    const letters = [...name];
    for (let kept = Math.min(60, letters.length - 2); kept >= 7; kept--) {
        const short = `${letters.slice(0, kept).join("")}…`;
        if (textWidth(short) <= width) return short;
    }
    return "";
}

/** @param {string} id */
export const widthOf = (id) => Math.max(byId(id).clientWidth, 440);

/**
 * Puts an empty figure in the element `id`.
 * @param {string} id @param {string} description @param {number} width @param {number} height
 */
export function newFigure(id, description, width, height) {
    const figure = svg("svg", {
        width, height, viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": description,
        "font-family": figureFont, "font-size": 12, fill: ink,
    }, svg("rect", { width, height, fill: "#fff" }));
    byId(id).replaceChildren(figure);
    return figure;
}

/**
 * Text whose middle is at height `y`.
 * @param {string} text @param {number} x @param {number} y
 * @param {{anchor?: string, turn?: number, fill?: string, size?: number}} [style]
 */
export function label(text, x, y, { anchor = "start", turn = 0, fill = ink, size = 12 } = {}) {
    const transform = `translate(${x.toFixed(1)} ${y.toFixed(1)}) rotate(${turn.toFixed(1)})`;
    const style = { "text-anchor": anchor, fill, "font-size": size, "pointer-events": "none" };
    return svg("text", { transform, y: size / 3, ...style }, text);
}

/** @param {number} x1 @param {number} y1 @param {number} x2 @param {number} y2 @param {string} stroke */
export const line = (x1, y1, x2, y2, stroke) => svg("line", { x1, y1, x2, y2, stroke });

/** Round values from `low` to `high`. @param {number} low @param {number} high @param {number} [leastStep] */
export function ticks(low, high, leastStep = 0) {
    const rough = Math.max((high - low) / 7, leastStep);
    const power = 10 ** Math.floor(Math.log10(rough));
    const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
    const values = [];
    for (let i = Math.ceil(low / step); i * step <= high * (1 + 1e-9); i++) {
        values.push(Number((i * step).toPrecision(10)));
    }
    return values;
}

/** The height that `slantedLabels` needs. @param {string[]} names @param {number} step */
export function slantedHeight(names, step) {
    if (step < 11) return 12;
    const widest = Math.max(...names.map(textWidth));
    return widest < step - 8 ? 26 : Math.min(widest, 130) * (step < 18 ? 1 : 0.87) + 18;
}

/**
 * Names under columns that are `step` apart: level, slanted or left out, as room allows.
 * @param {string[]} names @param {(index: number) => number} x @param {number} y @param {number} step
 */
export function slantedLabels(names, x, y, step) {
    if (step < 11) return [];
    const level = names.every((name) => textWidth(name) < step - 8);
    return names.map((name, i) => (level
        ? label(name, x(i), y + 14, { anchor: "middle" })
        : label(fitted(name, 130), x(i), y + 8, { anchor: "end", turn: step < 18 ? -90 : -60 })));
}

/** @param {string} id @param {string} fileName */
export function saveFigure(id, fileName) {
    const figure = byId(id).firstElementChild;
    if (!figure) return;
    const text = new XMLSerializer().serializeToString(figure);
    const href = URL.createObjectURL(new Blob([text], { type: "image/svg+xml" }));
    html("a", { href, download: fileName }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
}
