"""The HTML report's style sheet, for the screen and for paper."""

STYLE = """
:root { --ink: #1c2330; --muted: #5b6575; --rule: #dfe3ea; --accent: #2458d3; --ground: #f5f6f8;
  --error: #b3261e; --warning: #845400; color-scheme: light }
* { box-sizing: border-box; print-color-adjust: exact; -webkit-print-color-adjust: exact }
body { margin: 0; color: var(--ink); background: var(--ground); font: 15px/1.5 system-ui, sans-serif }
main { max-width: 66rem; margin: 2rem auto; padding: 2.5rem 3rem; background: #fff; border: 1px solid var(--rule);
  border-radius: 10px }
a { color: var(--accent); text-decoration: none }
a:hover { text-decoration: underline }
h1 { margin: 0; font-size: 2rem; line-height: 1.2; overflow-wrap: anywhere }
h2 { margin: 2.4rem 0 .9rem; font-size: 1.3rem }
h3 { margin: 1.8rem 0 .2rem; font-size: 1.05rem }
h2, h3, .advice, figcaption { break-after: avoid }
.kicker { margin: 0; color: var(--accent); font-weight: 600; font-size: .8rem; letter-spacing: .06em;
  text-transform: uppercase }
.subtitle, .advice, .count, .muted, footer { color: var(--muted) }
.subtitle, .advice { margin: .2rem 0 .6rem; overflow-wrap: anywhere }
.count { font-weight: 400 }
.verdict { margin: 1.4rem 0 1rem; font-size: 1.15rem }
.tiles { display: flex; flex-wrap: wrap; gap: .7rem }
.tile { flex: 1 1 7rem; padding: .8rem 1rem; border-radius: 8px; background: var(--ground); break-inside: avoid }
.tile strong { display: block; font-size: 1.7rem; line-height: 1.2 }
.tile span { font-size: .88rem }
.error { color: var(--error); background: #fdeaea }
.warning { color: var(--warning); background: #fdf2d3 }
.note { color: #23479f; background: #e8effd }
.fixed { color: #17663a; background: #e2f4e8 }
.steps { margin: 0; padding-left: 1.4rem }
.steps li { margin-bottom: .5rem; overflow-wrap: anywhere }
.badge { padding: .12rem .55rem; border-radius: 1rem; font-size: .75rem; font-weight: 600; vertical-align: .1em }
.remarks { margin: 1rem 0 0; padding: .7rem 1rem .7rem 2rem; border-radius: 8px; background: var(--ground);
  overflow-wrap: anywhere }
.charts { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(21rem, 100%), 1fr)); gap: 1rem }
figure { margin: 0; padding: .9rem 1.1rem; border: 1px solid var(--rule); border-radius: 8px; break-inside: avoid }
figcaption { margin-bottom: .4rem; font-weight: 600 }
figure th { width: 42%; padding: .1rem .6rem .1rem 0; font-weight: 400; overflow-wrap: anywhere }
figure table { font-size: .88rem }
.bar { width: 100% }
figure th + .bar { width: 46% }
.bar i { display: block; min-width: 3px; height: .7rem; border-radius: 3px; background: var(--accent) }
table { width: 100%; border-collapse: collapse }
th { text-align: left }
tr { break-inside: avoid }
.number { padding-left: .7rem; text-align: right; white-space: nowrap; font-variant-numeric: tabular-nums }
.narrow { width: 6rem }
.contents td { padding-block: .35rem; border-bottom: 1px solid var(--rule) }
.pages { table-layout: fixed; font-size: .85rem }
.pages th { color: var(--muted); font-weight: 600 }
.pages th:first-child { width: 38% }
.dated th:last-child { width: 6.5rem }
.pages th, .pages td { padding: .3rem .8rem .3rem 0; border-bottom: 1px solid var(--rule); vertical-align: top;
  overflow-wrap: anywhere }
footer { margin-top: 2.5rem; font-size: .8rem }
@media screen and (max-width: 44rem) { main { margin: 0; padding: 1.2rem; border: 0 } }
@page { margin: 16mm }
@media print {
  html { font-size: 13px }
  body { background: none; font-size: 10pt }
  main { max-width: none; margin: 0; padding: 0; border: 0 }
  .pages a { color: inherit }
}
"""
