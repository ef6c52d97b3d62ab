// SPDX-License-Identifier: MIT
/** @file The headline figures, and the tables of samples and taxa. */
import { shade } from "./colours.js";
import { allSamples, chosen, chosenRank, largest, lineageOf, openSample, rankTable, report, sum } from "./data.js";
import { byId, capitalised, control, html, link, percent, whole } from "./dom.js";
import { drawTable } from "./table.js";

const mostSampleColumns = 48;

export function drawTiles() {
    const rank = chosenRank();
    const reads = sum(report.samples.map((sample) => sample.reads));
    const flagged = report.samples.filter((sample) => sample.flags.length > 0).length;
    /** @param {string} name @param {string} value */
    const tile = (name, value, kind = "") => html("div", { class: kind }, html("dt", {}, name), html("dd", {}, value));
    byId("tiles").replaceChildren(
        tile("Samples", whole(report.samples.length)),
        tile("Reads", whole(reads)),
        tile(`Named to ${rank.name}`, reads > 0 ? percent(sum(rank.named) / reads) : "–"),
        tile(`Taxa at ${rank.name} rank`, whole(rankTable().rows.filter((row) => row.named).length)),
        tile("Samples flagged", whole(flagged), flagged > 0 ? "warning" : ""));
    byId("flagged-label").hidden = flagged === 0;
}

export function drawSampleTable() {
    const { samples } = report;
    const rank = chosenRank();
    const mostReads = largest(samples.map((sample) => sample.reads), 1);
    /** @type {import("./table.js").Column<number>[]} */
    const columns = [
        {
            title: "Sample", text: true, value: (s) => samples[s].name,
            show: (s) => link(samples[s].name, () => openSample(s)),
        },
        {
            title: "Reads", value: (s) => samples[s].reads, show: (s) => whole(samples[s].reads),
            style: (s) => `background:linear-gradient(90deg,#e4e7eb ${100 * samples[s].reads / mostReads}%,#fff 0)`,
        },
    ];
    for (const { name, named } of report.ranks) {
        /** @param {number} s */
        const share = (s) => named[s] / (samples[s].reads || 1);
        columns.push({
            title: capitalised(name), value: share, style: (s) => shade(0.7 * share(s) ** 2),
            show: (s) => (samples[s].reads > 0 ? percent(share(s)) : "–"),
        });
    }
    columns.push(
        { title: "Shannon", value: (s) => rank.shannon[s], show: (s) => rank.shannon[s].toFixed(2) },
        { title: "Richness", value: (s) => rank.richness[s] },
        {
            title: "Flags", text: true, value: (s) => samples[s].flags.join(", "),
            show: (s) => html("span", {}, ...samples[s].flags.map((flag) => html("span", { class: "flag" }, flag))),
        });
    if (chosen.group >= 0) {
        const title = report.metadata[chosen.group];
        columns.push({ title, text: true, value: (s) => samples[s].metadata[chosen.group] });
    }
    /** @param {boolean} flagged */
    const those = (flagged) => allSamples.filter((s) => samples[s].flags.length > 0 === flagged);
    drawTable("sample-table", columns, [...those(true), ...(control("flagged-only").checked ? [] : those(false))]);
}

export function drawTaxaTable() {
    const { rows } = rankTable();
    const words = control("search").value.toLowerCase().split(/\s+/);
    const found = rows.filter((row) => {
        const text = `${row.name} ${lineageOf(row.taxon)}`.toLowerCase();
        return words.every((word) => text.includes(word));
    });

    /** @type {import("./table.js").Column<import("./data.js").Row>[]} */
    const columns = [
        {
            title: capitalised(chosenRank().name), text: true, value: (row) => row.name,
            show: (row) => html("span", { title: lineageOf(row.taxon) }, row.name),
        },
        {
            title: "Within", text: true,
            value: (row) => (report.taxa[row.taxon].parent === 0 ? "" : report.taxa[report.taxa[row.taxon].parent].name),
        },
        { title: "Reads", value: (row) => row.reads, show: (row) => whole(row.reads) },
        { title: "Samples", value: (row) => row.shares.size },
        { title: "Mean", value: (row) => row.mean, show: (row) => percent(row.mean) },
    ];
    const showsAll = allSamples.length <= mostSampleColumns;
    for (const s of showsAll ? allSamples : allSamples.filter((sample) => sample === chosen.sample)) {
        /** @param {import("./data.js").Row} row */
        const share = (row) => row.shares.get(s) ?? 0;
        columns.push({
            title: report.samples[s].name, value: share,
            style: (row) => shade(Math.min(1, Math.sqrt(2 * share(row)))),
            show: (row) => (share(row) > 0 ? percent(share(row)) : ""),
        });
    }
    byId("taxa-note").textContent = `${whole(found.length)} of ${whole(rows.length)} rows, as shares of each ` +
        `sample's reads.${showsAll ? "" : " Open a sample to add its column."}`;
    drawTable("taxa-table", columns, found);
}
