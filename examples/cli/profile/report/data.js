// SPDX-License-Identifier: MIT
/** @file What the tool put in the page, what the reader has chosen, and the sums that figures share. */

/**
 * @typedef {{name: string, parent: number, rank: number}} Taxon The root is number 0, with rank -1.
 *
 * @typedef {object} Sample
 * @property {string} name
 * @property {number} reads
 * @property {[number, number][]} counts A taxon, and the reads whose call ends at it.
 * @property {string[]} flags
 * @property {string[]} metadata
 *
 * @typedef {object} Rank
 * @property {string} name
 * @property {number[]} named Per sample, as are `richness` and `shannon`.
 * @property {number[]} richness
 * @property {number[]} shannon
 * @property {number[][]} points Principal coordinates of the compared samples.
 * @property {number[]} explained Per axis.
 * @property {[number, number, number][]} joins Two clusters of compared samples, and their distance.
 *
 * @typedef {object} Report
 * @property {string} title
 * @property {string} subtitle
 * @property {[string, string][]} facts
 * @property {Taxon[]} taxa Parents before children.
 * @property {Sample[]} samples
 * @property {string[]} metadata The columns' names.
 * @property {number[]} compared The samples that have a place in the ordination.
 * @property {Rank[]} ranks
 * @property {number} mainRank
 *
 * @typedef {object} Row A taxon at the chosen rank, or one above it for the reads that stop there.
 * @property {number} taxon
 * @property {string} name
 * @property {boolean} named
 * @property {number} reads
 * @property {number} mean Its mean share, over the samples with reads.
 * @property {Map<number, number>} shares By sample, where it has reads.
 */

const given = JSON.parse(document.getElementById("data")?.textContent ?? "");

/** @type {Report} */
export const report = { ...given.run, samples: given.samples };

export const allSamples = report.samples.map((_, index) => index);

/** `sample` is -1 for all samples together, and `group`, a metadata column, is -1 for none. */
export const chosen = { rank: report.mainRank, group: -1, sample: -1, zoom: 0 };

export const chosenRank = () => report.ranks[chosen.rank];

/** Changes the choices, which redraws the page. @param {Partial<typeof chosen>} change */
export function choose(change) {
    Object.assign(chosen, change);
    document.dispatchEvent(new CustomEvent("choice", { detail: Object.keys(change) }));
}

/** @param {number} sample */
export function openSample(sample) {
    choose({ sample, zoom: 0 });
    document.getElementById("lineages")?.scrollIntoView();
}

/** @param {number[]} values */
export const sum = (values) => values.reduce((total, value) => total + value, 0);

/** @param {number[]} values @param {number} least */
export const largest = (values, least) => values.reduce((most, value) => Math.max(most, value), least);

/** From the top rank down to the taxon. @param {number} taxon @returns {number[]} */
export const pathTo = (taxon) => (taxon === 0 ? [] : [...pathTo(report.taxa[taxon].parent), taxon]);

/** @param {number} taxon */
export const lineageOf = (taxon) => pathTo(taxon).map((node) => report.taxa[node].name).join(" › ");

/** @param {number} rank */
function collapse(rank) {
    const withReads = report.samples.filter((sample) => sample.reads > 0).length;
    /** @type {Map<number, Row>} */
    const rows = new Map();
    /** @type {Row[][]} */
    const bySample = report.samples.map(() => []);
    report.samples.forEach((sample, index) => {
        for (const [call, reads] of sample.counts) {
            let taxon = call;
            while (report.taxa[taxon].rank > rank) taxon = report.taxa[taxon].parent;
            const named = report.taxa[taxon].rank === rank;
            const name = taxon === 0 ? "Unassigned" : (named ? "" : "unclassified ") + report.taxa[taxon].name;
            const row = rows.get(taxon) ?? { taxon, name, named, reads: 0, mean: 0, shares: new Map() };
            rows.set(taxon, row);
            if (!row.shares.has(index)) bySample[index].push(row);
            row.reads += reads;
            row.mean += reads / sample.reads / withReads;
            row.shares.set(index, (row.shares.get(index) ?? 0) + reads / sample.reads);
        }
    });
    return { rows: [...rows.values()].sort((a, b) => b.mean - a.mean), bySample };
}

/** @type {ReturnType<typeof collapse>[]} */
const collapsed = [];

/** The rows of the chosen rank, by falling mean share, and those that each sample has. */
export function rankTable() {
    collapsed[chosen.rank] = collapsed[chosen.rank] ?? collapse(chosen.rank);
    return collapsed[chosen.rank];
}

/** Places in `report.compared`, in the dendrogram's order. */
export function leafOrder() {
    const { joins } = chosenRank();
    const leaves = report.compared.length;
    const order = [];
    const pending = leaves > 0 ? [leaves + joins.length - 1] : [];
    for (let cluster = pending.pop(); cluster !== undefined; cluster = pending.pop()) {
        if (cluster < leaves) order.push(cluster);
        else pending.push(joins[cluster - leaves][1], joins[cluster - leaves][0]);
    }
    return order;
}
