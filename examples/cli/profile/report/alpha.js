// SPDX-License-Identifier: MIT
/** @file Diversity within samples: a point each, in boxes where metadata puts them in a few groups. */
import { allSamples, chosen, chosenRank, largest, report } from "./data.js";
import { svg } from "./dom.js";
import { gridInk, label, line, newFigure, slantedHeight, slantedLabels, softInk, ticks, widthOf } from "./figure.js";
import { groupLegend, grouping, samplePoint } from "./groups.js";

const mostBoxes = 12;
const leastInBox = 5;

/** @param {number[]} sorted @param {number} part */
function quantile(sorted, part) {
    const place = part * (sorted.length - 1);
    return sorted[Math.floor(place)] + (sorted[Math.ceil(place)] - sorted[Math.floor(place)]) * (place % 1);
}

/** @param {string} id @param {string} title @param {number[]} values @param {number} decimals */
function drawAlpha(id, title, values, decimals) {
    const { groups, scale } = grouping();
    const boxed = chosen.group >= 0 && !scale && groups.length <= mostBoxes;
    const ordered = chosen.group >= 0 ? groups.flatMap((group) => group.samples) : allSamples;
    const columns = boxed ? groups : ordered.map((s) => ({ name: report.samples[s].name, samples: [s] }));
    const names = columns.map((column) => column.name);

    const width = widthOf(id);
    const [left, right] = [52, width - 6];
    const step = (right - left) / columns.length;
    const key = boxed ? { element: svg("g"), height: 0 } : groupLegend(left, right);
    const top = key.height + 10;
    const bottom = top + 240;
    const highest = largest(values, 1) * 1.08;
    /** @param {number} value */
    const y = (value) => bottom - (bottom - top) * value / highest;
    /** @param {number} place */
    const x = (place) => left + (place + 0.5) * step;

    const figure = newFigure(id, title, width, bottom + slantedHeight(names, step));
    figure.append(key.element, label(title, 9, (top + bottom) / 2, { anchor: "middle", turn: -90, fill: softInk }));
    for (const tick of ticks(0, highest, decimals === 0 ? 1 : 0)) {
        figure.append(line(left, y(tick), right, y(tick), tick === 0 ? softInk : gridInk),
            label(String(tick), left - 6, y(tick), { anchor: "end", fill: softInk }));
    }
    columns.forEach((column, place) => {
        const samples = column.samples.filter((s) => report.samples[s].reads > 0);
        const half = Math.min(step * 0.32, 50);
        if (samples.length >= leastInBox) {
            const sorted = samples.map((s) => values[s]).sort((a, b) => a - b);
            const [low, median, high] = [0.25, 0.5, 0.75].map((part) => y(quantile(sorted, part)));
            const box = { x: x(place) - half, y: high, width: 2 * half, height: low - high };
            figure.append(svg("rect", { ...box, fill: "#f4f6f8", stroke: "#aab4bf" }),
                line(box.x, median, box.x + box.width, median, softInk));
        }
        samples.forEach((s, i) => {
            const aside = ((i + 0.5) / samples.length - 0.5) * 1.7 * half;
            if (!boxed && step >= 11) figure.append(line(x(place), bottom, x(place), y(values[s]), "#c3cbd4"));
            if (!boxed && step >= 60) figure.append(label(values[s].toFixed(decimals), x(place) + 10, y(values[s])));
            figure.append(samplePoint(s, x(place) + aside, y(values[s]), `${title}: ${values[s].toFixed(decimals)}`));
        });
    });
    figure.append(...slantedLabels(names, x, bottom, step));
}

export function drawDiversity() {
    const { name, shannon, richness } = chosenRank();
    drawAlpha("shannon", `Shannon index, ${name}`, shannon, 2);
    drawAlpha("richness", `Taxa named, ${name}`, richness, 0);
}
