// SPDX-License-Identifier: MIT
/** @file Fills the controls, and redraws what a change to one of them affects. */
import { drawDiversity } from "./alpha.js";
import { drawBars } from "./bars.js";
import { choose, chosen, chosenRank, report } from "./data.js";
import { byId, capitalised, control, hideTooltip, html } from "./dom.js";
import { saveFigure } from "./figure.js";
import { tellingColumn } from "./groups.js";
import { drawSampleTable, drawTaxaTable, drawTiles } from "./overview.js";
import { drawSimilarity } from "./similarity.js";
import { drawSunburst } from "./sunburst.js";

/** Each part of the page, and what it depends on. @type {[() => void, string[]][]} */
const parts = [
    [drawTiles, ["rank"]],
    [drawBars, ["rank", "group", "order", "coloured", "width"]],
    [drawSampleTable, ["rank", "group", "flagged-only"]],
    [drawSunburst, ["rank", "sample", "zoom", "width"]],
    [drawDiversity, ["rank", "group", "width"]],
    [drawSimilarity, ["rank", "group", "axes", "coloured", "width"]],
    [drawTaxaTable, ["rank", "sample", "search"]],
];

/** @param {string[]} changed */
function redraw(changed) {
    hideTooltip();
    for (const id of /** @type {const} */ (["rank", "group", "sample"])) control(id).value = String(chosen[id]);
    for (const [draw, needs] of parts) if (needs.some((need) => changed.includes(need))) draw();
}

/** @param {"rank" | "group" | "sample"} id @param {string[]} names @param {number} firstValue */
function fillSelect(id, names, firstValue) {
    names.forEach((name, i) => byId(id).append(html("option", { value: firstValue + i }, name)));
    byId(id).addEventListener("change", () => {
        choose({ [id]: Number(control(id).value), ...(id === "sample" ? { zoom: 0 } : {}) });
    });
}

document.title = byId("title").textContent = report.title;
byId("subtitle").textContent = report.subtitle;
for (const [name, text] of report.facts) byId("facts").append(html("dt", {}, name), html("dd", {}, text));

chosen.group = tellingColumn();
if (report.samples.length === 1) chosen.sample = 0;
fillSelect("rank", report.ranks.map((rank) => capitalised(rank.name)), 0);
fillSelect("group", ["nothing", ...report.metadata], -1);
fillSelect("sample", ["All samples", ...report.samples.map((sample) => sample.name)], -1);
byId("group-label").hidden = report.metadata.length === 0;
if (report.metadata.length === 0) document.querySelector('#order [value="group"]')?.remove();
if (chosen.group >= 0) control("order").value = "group";

document.addEventListener("choice", (event) => redraw(/** @type {CustomEvent<string[]>} */ (event).detail));
for (const id of ["order", "coloured", "flagged-only", "axes"]) byId(id).addEventListener("change", () => redraw([id]));
byId("search").addEventListener("input", () => redraw(["search"]));
for (const button of document.querySelectorAll("[data-save]")) {
    const id = button.getAttribute("data-save") ?? "";
    button.addEventListener("click", () => saveFigure(id, `${id}-${chosenRank().name}.svg`));
}

redraw(["rank"]);
let drawnWidth = document.body.clientWidth;
window.addEventListener("resize", () => {
    if (document.body.clientWidth !== drawnWidth) redraw(["width"]);
    drawnWidth = document.body.clientWidth;
});
