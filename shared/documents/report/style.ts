import { PLOT_FONT } from '../../plots/palette';

/** The style sheet for the screen and for A4 or Letter paper. */
export const reportStyle = `
@page { margin: 18mm 17mm; @bottom-right { content: counter(page) " of " counter(pages); font: 8pt ${PLOT_FONT}; color: #556072; } }
html { font: 15px/1.5 ${PLOT_FONT}; color: #18202c; background: #f3f5f8; }
body { margin: 0; }
main { box-sizing: border-box; max-width: 60rem; margin: 2rem auto; padding: 3rem 3.5rem; background: #fff; border: 1px solid #dde2e9; border-radius: 0.5rem; overflow-wrap: anywhere; }
h1 { margin: 0; font-size: 1.75rem; line-height: 1.25; }
h2 { margin: 2.2rem 0 0.7rem; padding-bottom: 0.25rem; border-bottom: 1px solid #dde2e9; font-size: 1.2rem; }
h3, h4, h5, h6 { margin: 1.2rem 0 0.4rem; font-size: 1rem; }
h2, h3 { break-after: avoid; }
p, ul { margin: 0.5rem 0; }
ul { padding-left: 1.2rem; }
.muted, figcaption, dt { color: #556072; }
.equation { margin: 1.4rem 0; padding: 0.8rem 1.1rem; border-left: 3px solid #1a5fd0; background: #eef4ff; font-size: 1.15rem; }
.equation.long { font-size: 0.95rem; }
.notice { padding: 0.5rem 1.1rem; border-left: 3px solid #8a5200; background: #fff4dc; }
.notice.info { border-color: #8791a1; background: #f3f5f8; }
dl { display: grid; grid-template-columns: max-content 1fr; gap: 0.25rem 1.5rem; }
dd { margin: 0; }
table { width: 100%; margin: 0.7rem 0; border-collapse: collapse; border-block: 1.5px solid #18202c; font-size: 0.9rem; font-variant-numeric: tabular-nums; }
th, td { padding: 0.3rem 0.55rem; text-align: left; vertical-align: baseline; overflow-wrap: break-word; }
thead th { border-bottom: 1px solid #18202c; vertical-align: bottom; }
tbody th { min-width: 6em; font-weight: 500; overflow-wrap: anywhere; }
tbody tr + tr > * { border-top: 1px solid #edf0f4; }
.number { text-align: right; }
td.number, tbody th:has(~ .text) { white-space: nowrap; }
tr, figure, .notice, .equation, .together { break-inside: avoid; }
.figures { display: flex; flex-wrap: wrap; justify-content: center; gap: 1.2rem 4%; }
figure { width: 48%; margin: 0; }
figure:last-child:nth-child(odd) { width: 80%; }
figure > svg { display: block; width: 100%; height: auto; }
figcaption { padding: 0 0.6rem; font-size: 0.82rem; line-height: 1.35; }
/* Maths can be shifted by any distance, and must not be able to cover the results. */
.notes { overflow: clip; }
pre { padding: 0.6rem; background: #f3f5f8; white-space: pre-wrap; }
blockquote { margin: 0.5rem 0; padding-left: 1rem; border-left: 3px solid #dde2e9; }
@media screen and (width < 45rem) { main { margin: 0; padding: 1rem; } figure, figure:last-child:nth-child(odd) { width: 100%; } }
@media print { html { font-size: 10pt; background: none; } main { max-width: none; margin: 0; padding: 0; border: 0; } }
`;
