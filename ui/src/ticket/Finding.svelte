<!-- What one step of a trace found. -->
<script lang="ts">
  import LaneBadge from "../components/LaneBadge.svelte";
  import { queues } from "../lib/lanes";
  import type { Lane, Traced, Verdict } from "../lib/types";
  import { percent, reasonName } from "../lib/words";

  let { trace, found }: { trace: Traced; found: Verdict } = $props();
  const { step, verdict, scores } = $derived(found);
  const bands = $derived.by((): [Lane, number][] => {
    const { no_answer = 0, floor = 0, ready = 0 } = scores;
    return [["escalate", no_answer], ["hold", floor - no_answer], ["confirm", ready - floor], ["ready", 1 - ready]];
  });
</script>

{#if step === "route"}
  <LaneBadge lane={trace.lane} />
  {#each trace.reasons as { detail }, n (n)}<p>{detail}</p>{/each}
  {#if trace.confidence !== null && "ready" in scores}
    <div class="scale" role="img" aria-label="A confidence of {percent(trace.confidence)}, where ready starts at {percent(scores.ready ?? 0)}">
      {#each bands as [lane, width] (lane)}
        <span class="small quiet one-line" style:width="{100 * width}%" style:border-color={queues[lane].colour}>{queues[lane].word}</span>
      {/each}
      <i style:left="{100 * trace.confidence}%"></i>
    </div>
  {/if}
{:else if step === "judge" && trace.candidates.length}
  {#each trace.candidates as { entry, title, score } (entry)}
    <div class={["row", { quiet: !trace.citations.includes(entry) }]}>
      <span class="one-line fill">{title}</span>
      <div class="track"><div class="bar" style:width={percent(score)}></div></div>
      <span class="small figure score">{percent(score)}</span>
    </div>
  {/each}
{:else if step === "triage"}
  <p>{verdict === "question" ? "A question, with no risk found" : verdict.split(", ").map(reasonName).join(" · ")}</p>
{:else}
  <p class="verbatim">{verdict}</p>
  {#if step === "redact" && trace.message}
    <blockquote class="verbatim quiet">{#each trace.message.split(/(\[[A-Z_]+_\d+\])/) as part, n (n)}{#if n % 2}<mark>{part}</mark>{:else}{part}{/if}{/each}</blockquote>
  {/if}
{/if}

<style>
  .track { flex: none; width: 64px; }
  .score { text-align: right; width: 32px; }
  blockquote { border-left: 2px solid var(--line); padding-left: 8px; }
  mark { background: var(--selected); border-radius: 4px; color: var(--accent); font-size: var(--small); }
  .scale { display: flex; margin-top: 8px; position: relative; }
  .scale span { border-top: 4px solid; text-align: center; }
  i { background: var(--text); border: 2px solid var(--page); border-radius: 7px; height: 14px; margin-left: -7px; position: absolute; top: -5px; width: 14px; }
</style>
