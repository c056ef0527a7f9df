<!-- "Why?": a decision's trace as a picture of the pipeline, with each step's time and findings. -->
<script lang="ts">
  import Dialog from "../components/Dialog.svelte";
  import { api, asError } from "../lib/api";
  import { steps } from "../lib/steps";
  import { milliseconds, moment } from "../lib/time";
  import type { Traced } from "../lib/types";
  import type { Work } from "../state/work.svelte";
  import Finding from "./Finding.svelte";

  let { work }: { work: Work } = $props();
  let chosen = $state<number | null>(null);

  /** Where each step's bar starts, and how wide it is, in percent of the whole. */
  function timeline({ timings_ms, steps: verdicts }: Traced) {
    const total = Math.max(1, timings_ms.total ?? 0);
    let start = 0;
    return steps.map((step) => {
      const ms = timings_ms[step.step] ?? 0;
      const [left, width] = [(100 * start) / total, (100 * ms) / total];
      start += ms;
      return { ...step, ms, left, width, verdict: verdicts.find((verdict) => verdict.step === step.step) };
    });
  }
</script>

<Dialog title="Why?" width={1040}>
  {#await api.traces(work.id) then traces}
    {const trace = $derived(traces.at(chosen ?? -1))}
    {#if trace}
      <p class="row">
        <span>Decided in <strong>{milliseconds(trace.timings_ms.total ?? 0)}</strong>, on this computer.</span>
        {#if traces.length > 1}
          <select class="push" aria-label="Decision" value={chosen ?? traces.length - 1} onchange={(event) => (chosen = event.currentTarget.selectedIndex)}>
            {#each traces as { decided_at }, n (n)}<option value={n}>Draft {n + 1} of {traces.length}, {moment(decided_at)}</option>{/each}
          </select>
        {/if}
      </p>
      <ol id="pipeline">
        {#each timeline(trace) as { step, name, about, ms, left, width, verdict }, n (step)}
          <li class={{ skipped: !verdict }}>
            <span class="node" aria-hidden="true">{n + 1}</span>
            <div><h3>{name}</h3><p class="small quiet">{about}</p></div>
            <div class="stack finding">{#if verdict}<Finding {trace} found={verdict} />{:else}<p class="quiet">Did not run</p>{/if}</div>
            {#if verdict}
              <div class="row time">
                <div class="track fill"><div class="bar" style:margin-left="min({left}%, 100% - 2px)" style:width="{width}%"></div></div>
                <span class="small quiet figure">{milliseconds(ms)}</span>
              </div>
            {/if}
          </li>
        {/each}
      </ol>
    {/if}
  {:catch thrown}
    <p class="error" role="alert">{asError(thrown).message}</p>
  {/await}
</Dialog>

<style>
  li { column-gap: 16px; display: grid; font-size: var(--dense); grid-template-columns: 24px 240px minmax(0, 1fr) 160px; padding-bottom: 10px; position: relative; }
  li:not(:last-child)::before { background: var(--line); content: ""; inset: 24px auto 0 11px; position: absolute; width: 2px; }
  .node { background: var(--accent); border-radius: 12px; color: var(--on-accent); font-size: var(--small); font-weight: 600; height: 24px; line-height: 24px; text-align: center; }
  .skipped .node { background: var(--rail); color: var(--quiet); }
  h3 { color: var(--text); font-size: var(--dense); }
  .finding { gap: 4px; }
  .time { height: 20px; }
  .time span { text-align: right; width: 48px; }
  .bar { min-width: 2px; }
</style>
