// SPDX-License-Identifier: MIT
/** @file Each sample's composition as a stacked bar. */
import { greys, taxonColours } from "./colours.js";
import { allSamples, chosen, chosenRank, leafOrder, openSample, rankTable, report, sum } from "./data.js";
import { capitalised, control, mark, percent, svg } from "./dom.js";
import { clipped, fitted, gridInk, label, line, newFigure, softInk, widthOf } from "./figure.js";
import { slantedHeight, slantedLabels } from "./figure.js";
import { aboutSample, groupLegend, grouping } from "./groups.js";

/** A smaller taxon without a colour of its own gets no slice of its own. */
const leastSlice = 0.015;
const otherNamed = "Other named";

/** The most abundant rows and their fills: plain colours, then the same again with stripes. */
export function colouredRows() {
    const rows = rankTable().rows.filter((row) => row.taxon !== 0).slice(0, Number(control("coloured").value));
    return new Map(rows.map((row, i) => [row, taxonColours[i] ?? `url(#stripes${i - taxonColours.length})`]));
}

export const stripePatterns = () => svg("defs", {}, ...taxonColours.map((colour, i) => svg(
    "pattern",
    { id: `stripes${i}`, width: 6, height: 6, patternUnits: "userSpaceOnUse", patternTransform: "rotate(45)" },
    svg("rect", { width: 6, height: 6, fill: colour }),
    svg("rect", { width: 2, height: 6, fill: "#fff", "fill-opacity": 0.75 }))));

/**
 * One sample's slices, in the legend's order. With `detailed`, the larger grey ones stay apart.
 * @param {number} sample @param {ReturnType<typeof colouredRows>} fills @param {boolean} detailed
 */
export function slicesOf(sample, fills, detailed) {
    /** @param {import("./data.js").Row} row */
    const shareOf = (row) => row.shares.get(sample) ?? 0;
    const slices = [...fills].map(([row, fill]) => ({ name: row.name, share: shareOf(row), fill }));
    const rest = rankTable().bySample[sample].filter((row) => !fills.has(row));
    for (const named of [true, false]) {
        const fill = named ? greys.other : greys.unnamed;
        const rows = rest.filter((row) => row.taxon !== 0 && row.named === named);
        const apart = detailed ? rows.filter((row) => shareOf(row) >= leastSlice) : [];
        apart.sort((a, b) => shareOf(b) - shareOf(a));
        slices.push(...apart.map((row) => ({ name: row.name, share: shareOf(row), fill })));
        const share = sum(rows.filter((row) => !apart.includes(row)).map(shareOf));
        slices.push({ name: named ? otherNamed : "Other unclassified", share, fill });
    }
    const unassigned = sum(rest.filter((row) => row.taxon === 0).map(shareOf));
    slices.push({ name: "Unassigned", share: unassigned, fill: greys.unassigned });
    return slices.filter((slice) => slice.share > 0);
}

function barOrder() {
    const order = control("order").value;
    if (order === "name") return allSamples;
    const similar = leafOrder().map((place) => report.compared[place]);
    const bySimilarity = [...new Set([...similar, ...allSamples])];
    if (order === "similarity") return bySimilarity;
    // Bars too thin to be named are easier to read beside their like.
    const { groups, of } = grouping();
    const places = new Map(groups.map((group, i) => [group, i]));
    return [...(allSamples.length > 80 ? bySimilarity : allSamples)]
        .sort((a, b) => Number(places.get(of[a])) - Number(places.get(of[b])));
}

/** @param {ReturnType<typeof colouredRows>} fills */
function legendEntries(fills) {
    const rest = rankTable().rows.filter((row) => !fills.has(row));
    const entries = [...fills].map(([row, fill]) => [row.name, fill]);
    if (rest.some((row) => row.named)) entries.push([otherNamed, greys.other]);
    if (rest.some((row) => !row.named && row.taxon !== 0)) entries.push(["Other unclassified", greys.unnamed]);
    if (rest.some((row) => row.taxon === 0)) entries.push(["Unassigned", greys.unassigned]);
    return entries;
}

export function drawBars() {
    const order = barOrder();
    const names = order.map((sample) => report.samples[sample].name);
    const fills = colouredRows();
    const entries = legendEntries(fills);
    const [left, legendWidth] = [58, 250];
    const step = Math.min((Math.max(widthOf("bars"), 700) - left - legendWidth) / order.length, 170);
    const right = left + step * order.length;
    const key = groupLegend(left, right + legendWidth);
    const top = key.height + (chosen.group < 0 ? 10 : 16);
    const bottom = top + Math.max(340, 19 * entries.length + 24);
    const figure = newFigure("bars", `Composition of each sample by ${chosenRank().name}`, right + legendWidth,
        bottom + slantedHeight(names, step));
    /** @param {number} share */
    const y = (share) => top + (bottom - top) * share;

    figure.append(stripePatterns(), key.element,
        label("Share of reads", 9, y(0.5), { anchor: "middle", turn: -90, fill: softInk }));
    for (const share of [0, 0.25, 0.5, 0.75, 1]) {
        figure.append(line(left, y(1 - share), right, y(1 - share), gridInk),
            label(`${100 * share}%`, left - 6, y(1 - share), { anchor: "end", fill: softInk }));
    }
    const roomy = step >= 8;
    const gap = roomy ? step * 0.12 : 0;
    order.forEach((sample, place) => {
        const box = { x: left + place * step + gap / 2, width: step - gap };
        const bar = svg("g", roomy ? { stroke: "#fff", "stroke-width": 0.5 } : { "shape-rendering": "crispEdges" });
        figure.append(bar);
        let filled = 0;
        for (const { name, share, fill } of slicesOf(sample, fills, roomy)) {
            filled += share;
            bar.append(mark(svg("rect", { ...box, y: y(1 - filled), height: y(share) - top, fill }),
                () => [`${name}: ${percent(share)}`, ...aboutSample(sample)], () => openSample(sample)));
            // The legend cannot name a grey slice.
            if (fill === greys.other && name !== otherNamed && step >= 50 && y(share) - top >= 11) {
                const text = clipped(name, (box.width - 2) * 12 / 9);
                const middle = y(1 - filled + share / 2);
                figure.append(label(text, box.x + box.width / 2, middle, { anchor: "middle", size: 9 }));
            }
        }
        if (chosen.group >= 0) {
            const strip = svg("rect", { ...box, y: top - 11, height: 7, fill: grouping().of[sample].colour });
            bar.append(mark(strip, () => aboutSample(sample)));
        }
        if (filled === 0 && step >= 14) {
            figure.append(label("no reads", box.x + box.width / 2, bottom - 6, { turn: -90, fill: softInk }));
        }
    });
    figure.append(...slantedLabels(names, (place) => left + (place + 0.5) * step, bottom, step));

    figure.append(label(capitalised(chosenRank().name), right + 18, top + 6, { fill: softInk }));
    entries.reverse().forEach(([name, fill], i) => {
        const middle = top + 27 + 19 * i;
        figure.append(svg("rect", { x: right + 18, y: middle - 6, width: 12, height: 12, rx: 2, fill }),
            label(fitted(name, legendWidth - 40), right + 36, middle));
    });
}
