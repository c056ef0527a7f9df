<!-- How the tickets of the last days have fared, and the evaluation report. -->
<script lang="ts">
  import { api } from "../lib/api";
  import { queues } from "../lib/lanes";
  import { day, dayAt, duration } from "../lib/time";
  import type { Insights, Lane, Outcome, Tally } from "../lib/types";
  import { percent, reasonName } from "../lib/words";
  import { app } from "../state/app.svelte";
  import Columns, { type Series } from "./Columns.svelte";
  import Evaluation from "./Evaluation.svelte";
  import Figures from "./Figures.svelte";

  const MOST_REASONS = 5;
  const lanes: Lane[] = ["ready", "confirm", "hold", "escalate", "decline"];
  const outcomes: [Outcome, string, string][] = [
    ["unchanged", "Copied unchanged", "var(--good)"],
    ["edited", "Edited", "var(--check)"],
    ["asked", "Asked instead", "var(--warn)"],
    ["dropped", "Dropped", "var(--edge)"],
  ];
  const palette = ["--accent", "--warn", "--good", "--fault", "--bad"];

  let span = $state(7);
  let shown = $state.raw<(Insights & { labels: string[] }) | null>(null);
  const isEvaluating = $derived(app.jobs.evaluation !== undefined);
  $effect(() => {
    const starts = Array.from({ length: span }, (_, n) => dayAt(n + 1 - span));
    // A finished evaluation brings a new report.
    void isEvaluating;
    api.insights(starts).then((found) => starts.length === span && (shown = { ...found, labels: starts.map(day) }), app.complain);
  });

  const sum = (counts: Record<string, number | undefined>) => Object.values(counts).reduce<number>((all, count = 0) => all + count, 0);
  const series = (name: string, colour: string, value: (day: Tally) => number | null | undefined): Series =>
    ({ name, colour, values: shown?.days.map((it) => value(it) ?? 0) ?? [] });

  function reasons(total: Tally): Series[] {
    const codes = Object.entries(total.reasons).sort((a, b) => b[1] - a[1]).map(([code]) => code);
    const rest = series("Other", "var(--edge)", (it) => codes.slice(MOST_REASONS).reduce((all, code) => all + (it.reasons[code] ?? 0), 0));
    const first = codes.slice(0, MOST_REASONS).map((code, n) => series(reasonName(code), `var(${palette[n]})`, (it) => it.reasons[code]));
    return codes.length > MOST_REASONS ? [...first, rest] : first;
  }
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex (the keyboard must be able to scroll it) -->
<main class="page" tabindex="0">
  <div class="column">
    <header class="row">
      <h1>Insights</h1>
      <select class="push" aria-label="Period" bind:value={span}>
        {#each [7, 30, 90] as days (days)}<option value={days}>Last {days} days</option>{/each}
      </select>
    </header>
    {#if shown}
      {const { total, labels, evaluated } = $derived(shown)}
      <Figures
        figures={[
          ["Tickets", total.tickets.toLocaleString()],
          ["Ready at once", percent(total.lanes.ready ?? 0, sum(total.lanes))],
          ["Copied unchanged", percent(total.outcomes.unchanged ?? 0, sum(total.outcomes))],
          ["Median time to reply", total.median_seconds_to_reply === null ? "–" : duration(total.median_seconds_to_reply)],
          ["Faults", total.faults.toLocaleString()],
        ]}
      />
      <div class="charts">
        <Columns title="Lanes" {labels} empty="Add a ticket, and its lane is counted here." series={lanes.map((lane) => series(queues[lane].word, queues[lane].colour, (it) => it.lanes[lane]))} />
        <Columns title="Why tickets were not ready" {labels} empty="No ticket has been held back." series={reasons(total)} />
        <Columns title="What became of drafts" {labels} empty="Approve or close a ticket to see this." series={outcomes.map(([outcome, name, colour]) => series(name, colour, (it) => it.outcomes[outcome]))} />
        <Columns title="Median time to reply" {labels} adds={false} format={duration} empty="Approve a reply to see this." series={[series("Median", "var(--accent)", (it) => it.median_seconds_to_reply)]} />
        {#if total.faults}<Columns title="Faults, which no lane above counts" {labels} empty="" series={[series("Faults", "var(--fault)", (it) => it.faults)]} />{/if}
      </div>
      <Evaluation {evaluated} />
    {/if}
  </div>
</main>

<style>
  .column { max-width: 1120px; }
  .charts { display: grid; gap: 16px; grid-template-columns: repeat(2, minmax(0, 1fr)); }
</style>
