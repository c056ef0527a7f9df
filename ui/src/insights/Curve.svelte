<!-- What would be served, and what would be wrong, at each line for ready. -->
<script lang="ts">
  import type { Point, Report } from "../lib/types";
  import { percent } from "../lib/words";

  let { report }: { report: Report } = $props();
  const line = (value: (point: Point) => number, points = report.curve) => points.map((point) => `${100 * point.threshold},${100 - value(point)}`).join(" ");
  // Where nothing is ready, there is no rate of wrong replies.
  const known = $derived(report.curve.filter((point) => point.wrong.of > 0));
</script>

<div class="card stack">
  <h3>The trade-off, as the line for ready rises</h3>
  <div class="plot small quiet">
    <div class="axis"><span>100%</span><span>50%</span><span>0%</span></div>
    <svg viewBox="0 0 100 100" preserveAspectRatio="none" role="img" aria-label="At the line of {percent(report.threshold)}, {percent(report.served.percent, 100)} are served and {percent(report.wrong.percent, 100)} of the ready are wrong">
      <path d="M0 0H100M0 50H100M0 100H100" stroke="var(--line)" />
      <polygon points="{line((it) => it.wrong.high, known)} {line((it) => it.wrong.low, known.toReversed())}" />
      <polyline points={line((it) => it.served.percent)} stroke="var(--good)" />
      <polyline points={line((it) => it.wrong.percent, known)} stroke="var(--bad)" stroke-dasharray="4 2" />
      <path d="M{100 * report.threshold} 0V100" stroke="var(--text)" />
    </svg>
    <p class="row"><span>0%</span><span>Confidence from which a reply is ready. The upright line is {percent(report.threshold)}.</span><span>100%</span></p>
  </div>
  <p class="row small"><span class="served">Solid: served</span><span class="error">Dashed: wrong among ready, with its 95% interval</span></p>
</div>

<style>
  .plot { display: grid; gap: 4px 8px; grid-template: 160px auto / auto minmax(0, 1fr); }
  .axis { display: flex; flex-direction: column; justify-content: space-between; margin: -8px 0; text-align: right; }
  .plot p { grid-column: 2; justify-content: space-between; }
  svg { fill: none; height: 100%; overflow: visible; width: 100%; }
  svg * { vector-effect: non-scaling-stroke; }
  polyline { stroke-width: 2; }
  polygon { fill: var(--bad); opacity: 0.12; }
  .served { color: var(--good); margin-right: 8px; }
</style>
