// SPDX-License-Identifier: MIT
/** @file Distances between samples: principal coordinates and a dendrogram. */
import { colouredRows, slicesOf, stripePatterns } from "./bars.js";
import { chosenRank, largest, leafOrder, report } from "./data.js";
import { byId, control, mark, percent, svg } from "./dom.js";
import { fitted, gridInk, label, line, newFigure, softInk, textWidth, ticks, widthOf } from "./figure.js";
import { groupLegend, samplePoint } from "./groups.js";

const mostNamedPoints = 30;

/** Boxes are left, top, right, bottom. @param {number[]} a @param {number[]} b */
const areApart = (a, b) => a[0] > b[2] || a[2] < b[0] || a[1] > b[3] || a[3] < b[1];

/**
 * Names beside their points, each in the first place where it covers nothing.
 * @param {number[][]} spots @param {number} left @param {number} right
 */
function pointLabels(spots, left, right) {
    const taken = spots.map(([x, y]) => [x - 6, y - 6, x + 6, y + 6]);
    return spots.flatMap(([x, y], place) => {
        const name = fitted(report.samples[report.compared[place]].name, 110);
        const width = textWidth(name) * 11 / 12;
        const free = [[x + 9, y], [x - 9 - width, y], [x - width / 2, y - 13], [x - width / 2, y + 13]]
            .map(([start, middle]) => [start, middle - 6, start + width, middle + 6])
            .find((box) => box[0] > left && box[2] < right && taken.every((other) => areApart(box, other)));
        if (!free) return [];
        taken.push(free);
        return [label(name, free[0], free[1] + 6, { fill: softInk, size: 11 })];
    });
}

function drawPcoa() {
    const { name, points, explained } = chosenRank();
    const axes = control("axes").value.split(",").map(Number);
    const width = widthOf("pcoa");
    const [left, right] = [58, width - 8];
    const key = groupLegend(left, right);
    const top = key.height + 8;
    const bottom = top + 400;

    // Both axes have one scale, so that distances on the page can be compared.
    const [across, up] = axes.map((axis) => {
        const [low, high] = [-1, 1].map((sign) => sign * largest(points.map((point) => sign * point[axis]), 0));
        return { middle: (low + high) / 2, span: Math.max(high - low, 0.01) };
    });
    const scale = 0.86 * Math.min((right - left) / across.span, (bottom - top) / up.span);
    /** @param {number} value */
    const x = (value) => (left + right) / 2 + (value - across.middle) * scale;
    /** @param {number} value */
    const y = (value) => (top + bottom) / 2 - (value - up.middle) * scale;
    /** @param {number} middle @param {number} length */
    const ticksAround = (middle, length) => ticks(middle - length / 2 / scale, middle + length / 2 / scale);

    const figure = newFigure("pcoa", `Principal coordinates of Bray-Curtis distances by ${name}`, width, bottom + 44);
    for (const tick of ticksAround(across.middle, right - left)) {
        figure.append(line(x(tick), top, x(tick), bottom, gridInk),
            label(String(tick), x(tick), bottom + 12, { anchor: "middle", fill: softInk }));
    }
    for (const tick of ticksAround(up.middle, bottom - top)) {
        figure.append(line(left, y(tick), right, y(tick), gridInk),
            label(String(tick), left - 6, y(tick), { anchor: "end", fill: softInk }));
    }
    const [acrossTitle, upTitle] = axes.map((axis) => `PCo ${axis + 1} (${percent(explained[axis])})`);
    const spots = points.map((point) => [x(point[axes[0]]), y(point[axes[1]])]);
    figure.append(key.element,
        svg("rect", { x: left, y: top, width: right - left, height: bottom - top, fill: "none", stroke: "#aab4bf" }),
        label(acrossTitle, (left + right) / 2, bottom + 33, { anchor: "middle" }),
        label(upTitle, 9, (top + bottom) / 2, { anchor: "middle", turn: -90 }),
        ...(spots.length <= mostNamedPoints ? pointLabels(spots, left, right) : []),
        ...spots.map((spot, place) => samplePoint(report.compared[place], spot[0], spot[1])));
}

function drawDendrogram() {
    const { name, joins } = chosenRank();
    const order = leafOrder();
    const width = widthOf("dendrogram");
    const key = groupLegend(10, width);
    const step = Math.max(13, Math.min(28, 390 / order.length));
    const top = key.height + 42;
    const widestName = largest(report.compared.map((s) => textWidth(report.samples[s].name)), 0);
    const [nameWidth, barWidth] = [Math.min(widestName, 140), width * 0.3];
    const tips = width - barWidth - nameWidth - 30;
    const highest = largest(joins.map((join) => join[2]), 0.01);
    /** @param {number} height */
    const x = (height) => tips - (tips - 16) * height / highest;
    const bottom = top + step * order.length;

    const figure = newFigure("dendrogram", `Average-linkage clustering of samples by ${name}`, width, bottom + 4);
    figure.append(stripePatterns(), key.element,
        label("Bray-Curtis distance", tips / 2, top - 32, { anchor: "middle" }),
        label("Composition", width - barWidth / 2, top - 12, { anchor: "middle", fill: softInk }));
    for (const tick of ticks(0, highest, highest / 5)) {
        figure.append(line(x(tick), top, x(tick), bottom, gridInk),
            label(String(tick), x(tick), top - 12, { anchor: "middle", fill: softInk }));
    }

    /** By cluster. @type {number[][]} */
    const spots = [];
    order.forEach((place, row) => (spots[place] = [tips, top + (row + 0.5) * step]));
    const branches = joins.map(([left, right, height], i) => {
        spots[order.length + i] = [x(height), (spots[left][1] + spots[right][1]) / 2];
        return `M${spots[left].join(" ")}H${x(height)}V${spots[right][1]}H${spots[right][0]}`;
    });
    figure.append(svg("path", { d: branches.join(""), fill: "none", stroke: softInk, "stroke-width": 1.2 }));

    const fills = colouredRows();
    report.compared.forEach((sample, place) => {
        const middle = spots[place][1];
        const sampleName = report.samples[sample].name;
        figure.append(samplePoint(sample, tips + 6, middle), label(fitted(sampleName, 140), tips + 17, middle));
        let start = width - barWidth;
        for (const { name: taxon, share, fill } of slicesOf(sample, fills, false)) {
            const box = { x: start, y: middle - step * 0.4, width: share * barWidth, height: step * 0.8 };
            figure.append(mark(svg("rect", { ...box, fill }), () => [`${taxon}: ${percent(share)}`, sampleName]));
            start += box.width;
        }
    });
}

export function drawSimilarity() {
    const withReads = report.samples.filter((sample) => sample.reads > 0).length;
    const possible = report.compared.length > 1;
    const reason = withReads > 1 ? "There are too many samples to compare here." : "This needs two samples with reads.";
    byId("similarity-figures").hidden = !possible;
    byId("similarity-note").textContent = !possible ? reason
        : `Bray-Curtis distances between the samples' shares at ${chosenRank().name} rank.` +
            (withReads < report.samples.length ? " Samples without reads are left out." : "");
    if (!possible) return;
    drawPcoa();
    drawDendrogram();
}
