<!-- The latest evaluation on golden cases, and the way to run another. -->
<script lang="ts">
  import LaneBadge from "../components/LaneBadge.svelte";
  import PathField from "../components/PathField.svelte";
  import Problem from "../components/Problem.svelte";
  import Progress from "../components/Progress.svelte";
  import { api } from "../lib/api";
  import { moment } from "../lib/time";
  import type { Evaluated, Grade, Rate } from "../lib/types";
  import { counted } from "../lib/words";
  import { app } from "../state/app.svelte";
  import { Task } from "../state/task.svelte";
  import Curve from "./Curve.svelte";
  import Figures from "./Figures.svelte";

  let { evaluated }: { evaluated: Evaluated | null } = $props();
  const troubles: [Grade, string][] = [["wrong", "Ready and wrong"], ["fault", "Faults"], ["missed", "Answerable and not ready"], ["other_lane", "In another lane than expected"]];
  const task = new Task();
  let path = $state("");
  const run = (cases: string | null) => app.runJob("evaluation", () => api.evaluate(cases));
  const rate = (name: string, { count, of, percent, low, high }: Rate): [string, string, string] =>
    [name, `${percent.toFixed(1)}%`, `${count} of ${of}; 95% interval ${low.toFixed(0)} to ${high.toFixed(0)}%`];
</script>

<section id="evaluation" class="stack" aria-label="Evaluation">
  <header>
    <h2>Evaluation</h2>
    <p class="quiet">
      {evaluated
        ? `${counted(evaluated.report.results.length, "golden case")}, with the FAQ and settings of ${moment(evaluated.made_at)}.`
        : "How often is a ready reply wrong? Run your golden cases to find out. Each takes as long as a draft."}
    </p>
  </header>
  {#if app.jobs.evaluation}
    {const { done, total } = $derived(app.jobs.evaluation)}
    <div class="row">
      <div class="fill"><Progress label={total ? `Case ${done} of ${total}` : "Starting"} {done} {total} /></div>
      <button class="button" onclick={api.stopEvaluation}>Stop</button>
    </div>
  {:else}
    <form class="row" onsubmit={task.submits(() => run(path))}>
      <PathField label="A YAML, CSV or JSON Lines file of cases" kinds={["file"]} bind:path />
      <button class="button primary">Evaluate</button>
      <button type="button" class="button" onclick={() => task.run(() => run(null))}>Run the {app.status?.desk?.is_sample ? "sample's" : "learned"} cases</button>
    </form>
    <Problem {task} />
  {/if}
  {#if evaluated}
    {const { report } = $derived(evaluated)}
    <Figures figures={[rate("Wrong among ready", report.wrong), rate("Served", report.served), rate("Answerable and escalated", report.escalated), ["Faults", `${report.faults}`]]} />
    <Curve {report} />
    {#each troubles as [grade, name] (grade)}
      {const results = $derived(report.results.filter((result) => result.grade === grade))}
      {#if results.length}
        <details open={grade === "wrong"}>
          <summary>{name} <span class="quiet">{results.length}</span></summary>
          <ul>
            {#each results as { id, lane, message, notes }, n (n)}
              <li><p class="row"><LaneBadge {lane} /><span class="one-line">{message ?? id}</span></p><p class="small quiet">{id}: {notes.join(" ")}</p></li>
            {/each}
          </ul>
        </details>
      {/if}
    {/each}
  {/if}
</section>

<style>
  section { gap: 16px; }
  li { border-top: 1px solid var(--line); font-size: var(--dense); margin-top: 8px; padding-top: 8px; }
</style>
