// SPDX-License-Identifier: MIT
/** @file Colours and symbols for samples, by the chosen metadata column. */
import { greys, groupColours, ramp } from "./colours.js";
import { chosen, largest, openSample, report } from "./data.js";
import { mark, svg, whole } from "./dom.js";
import { fitted, label, softInk, textWidth } from "./figure.js";

/** @typedef {{name: string, colour: string, shape: number, samples: number[]}} Group */

const symbolPaths = [
    "M-1 0A1 1 0 1 0 1 0A1 1 0 1 0-1 0", "M0-1.2L1.2 .9H-1.2Z", "M-.9-.9H.9V.9H-.9Z", "M0-1.3L1.1 0L0 1.3L-1.1 0Z",
    "M0 1.2L1.2-.9H-1.2Z",
];
const mostInLegend = 24;
const naturalOrder = new Intl.Collator("en", { numeric: true }).compare;

/** @param {string} value */
const isMissing = (value) => /^(|NA|N\/A|NaN)$/i.test(value);

/** With a decimal point or comma; 1,234 may be either, and is none. @param {string} value */
const numberIn = (value) => Number(value.replace(/,(?!\d{3}$)/, "."));

/** Many numbers make a scale; anything else makes categories. @param {number} column */
function groupsOf(column) {
    /** @type {Map<string, number[]>} */
    const members = new Map();
    report.samples.forEach((sample, index) => {
        const value = column < 0 || isMissing(sample.metadata[column]) ? "" : sample.metadata[column];
        if (!members.has(value)) members.set(value, []);
        members.get(value)?.push(index);
    });
    const names = [...members.keys()].filter(Boolean);
    const numeric = names.every((name) => Number.isFinite(numberIn(name)));
    names.sort(numeric ? (a, b) => numberIn(a) - numberIn(b) : naturalOrder);
    const isScale = numeric && names.length > groupColours.length;
    const [low, high] = [names[0] ?? "", names[names.length - 1] ?? ""].map(numberIn);

    /** @type {Group[]} */
    const groups = names.map((name, i) => ({
        name,
        colour: isScale ? ramp((numberIn(name) - low) / (high - low || 1)) : groupColours[i % groupColours.length],
        shape: isScale ? 0 : i % symbolPaths.length,
        samples: members.get(name) ?? [],
    }));
    const missing = members.get("");
    const plain = { name: "not given", colour: column < 0 ? groupColours[0] : greys.other, shape: 0 };
    if (missing) groups.push({ ...plain, samples: missing });
    /** @type {Group[]} */
    const of = [];
    for (const group of groups) for (const sample of group.samples) of[sample] = group;
    return { groups, of, scale: isScale ? [names[0], names[names.length - 1]] : undefined };
}

const groupings = new Map([-1, ...report.metadata.keys()].map((column) => [column, groupsOf(column)]));

export const grouping = () => /** @type {ReturnType<typeof groupsOf>} */ (groupings.get(chosen.group));

/** The first column that puts the samples in a few groups, or -1. */
export const tellingColumn = () => report.metadata.findIndex((_, column) => {
    const count = groupings.get(column)?.groups.length ?? 0;
    return count > 1 && count <= groupColours.length && count < report.samples.length;
});

/** @param {Group} group @param {number} x @param {number} y @param {number} size */
const symbol = (group, x, y, size) => svg("path", {
    d: symbolPaths[group.shape], transform: `translate(${x.toFixed(1)} ${y.toFixed(1)}) scale(${size})`,
    fill: group.colour, "fill-opacity": 0.9, stroke: "#fff", "stroke-width": 0.7 / size,
});

/** @param {number} sample */
export function aboutSample(sample) {
    const { name, reads, flags } = report.samples[sample];
    const group = chosen.group < 0 ? "" : `${report.metadata[chosen.group]}: ${grouping().of[sample].name}`;
    return [name, group, [`${whole(reads)} reads`, ...flags].join(", ")];
}

/** @param {number} sample @param {number} x @param {number} y @param {string} [detail] */
export const samplePoint = (sample, x, y, detail = "") => mark(
    symbol(grouping().of[sample], x, y, report.samples.length > 100 ? 3.8 : 5.5),
    () => [...aboutSample(sample), detail], () => openSample(sample));

/** A key to the colours, to go at the top of a figure. @param {number} left @param {number} right */
export function groupLegend(left, right) {
    const element = svg("g");
    if (chosen.group < 0) return { element, height: 0 };
    const { groups, scale } = grouping();
    const title = fitted(report.metadata[chosen.group], 160);
    element.append(label(title, left, 12, { fill: softInk }));
    let x = left + textWidth(title) + 12;
    let y = 12;
    if (scale) {
        element.append(label(scale[0], x, y));
        x += textWidth(scale[0]) + 6;
        for (let i = 0; i < 40; i++) {
            element.append(svg("rect", { x: x + 3 * i, y: y - 5, width: 3.5, height: 10, fill: ramp(i / 39) }));
        }
        element.append(label(scale[1], x + 127, y));
    } else if (groups.length > mostInLegend) {
        element.append(label(`${whole(groups.length)} values: point at a sample to see its own`, x, y));
    } else {
        const names = groups.map((group) => fitted(group.name, 160));
        const widest = largest(names.map(textWidth), 0);
        const start = x + widest + 16 > right ? left : x;
        names.forEach((name, i) => {
            if (x + textWidth(name) + 16 > right) [x, y] = [start, y + 18];
            element.append(symbol(groups[i], x + 5, y, 5), label(name, x + 15, y));
            x += textWidth(name) + 30;
        });
    }
    return { element, height: y + 14 };
}
