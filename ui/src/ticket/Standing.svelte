<!-- The lane, its reasons and the next step; while drafting, how far the pipeline is. -->
<script lang="ts">
  import Copy from "@lucide/svelte/icons/copy";
  import CommandButton from "../components/CommandButton.svelte";
  import LaneBadge from "../components/LaneBadge.svelte";
  import { api, asError } from "../lib/api";
  import { queues } from "../lib/lanes";
  import { steps } from "../lib/steps";
  import { moment } from "../lib/time";
  import { app } from "../state/app.svelte";
  import type { Work } from "../state/work.svelte";
  import { nextSteps } from "../state/ticket-commands";

  let { work }: { work: Work } = $props();
  const { standing, ticket, snoozed_until } = $derived(work.view);
  const state = $derived(work.isApproved ? "copied" : work.isDone ? "closed" : work.isDrafting ? "drafting" : (standing?.lane ?? "waiting"));
  const colour = $derived(state === "copied" ? "var(--good)" : state === standing?.lane ? queues[state].colour : "var(--quiet)");
  const reached = $derived(steps.findIndex(({ step }) => step === work.live?.finished) + 1);
  // The composer has the button for approving.
  const offered = $derived(nextSteps(work).filter((id) => id !== "approve"));
  /** Folds again for each ticket. */
  let peeked = $derived(work && false);
</script>

<section id="standing" class="stack" aria-label="Lane and next step" data-state={state} style:--lane={colour}>
  <div role="status">
    {#if state === "copied"}
      <p class="row"><strong class="row lane"><Copy size={16} />Copied</strong>at {moment(ticket.approved_at ?? 0)}. Paste it into your help desk.</p>
    {:else if state === "closed"}
      <p><strong>Closed</strong> at {moment(ticket.closed_at ?? 0)}, with no reply.</p>
    {:else if state === "drafting"}
      <p class="row">
        <strong>Drafting</strong><span class="quiet" aria-hidden="true">{steps[reached]?.doing ?? "Finishing"}…</span>
        <span class="row push dots">{#each steps as { step }, n (step)}<i class={{ done: n < reached }}></i>{/each}</span>
      </p>
    {:else if standing}
      <div class="row reasons">
        <LaneBadge lane={standing.lane} size={16} />
        <ul>{#each standing.reasons as { detail }, n (n)}<li>{detail}</li>{/each}</ul>
        {#if work.isEdited && !work.hasUnseenDraft}<span class="push quiet small figure">Before your edits</span>{/if}
      </div>
      {#if standing.lane === "confirm"}<p class="restatement">{work.decision?.restatement}</p>{/if}
    {:else}
      <p><strong>No draft yet.</strong> {app.status?.can_draft ? "The last attempt failed." : "It comes once the models are installed."} You can search the FAQ and write meanwhile.</p>
    {/if}
    {#if snoozed_until}<p class="quiet">Snoozed until {moment(snoozed_until)}.</p>{/if}
  </div>
  {#if offered.length || snoozed_until}
    <div class="row wrap">
      {#each offered as id (id)}<CommandButton {id} />{/each}
      {#if snoozed_until}<CommandButton id="reopen" />{/if}
    </div>
  {/if}
  {#if state === "escalate"}
    <details bind:open={peeked}>
      <summary class="quiet small">The hand-off note, with personal details masked</summary>
      {#if peeked}
        <p class="verbatim small">{#await api.handoff(work.id)}…{:then note}{note}{:catch thrown}{asError(thrown).message}{/await}</p>
      {/if}
    </details>
  {/if}
</section>

<style>
  section { background: color-mix(in srgb, var(--lane) 7%, var(--page)); border: 1px solid color-mix(in srgb, var(--lane) 25%, var(--page)); border-radius: 8px; flex: none; font-size: var(--dense); margin: 0 16px; padding: 8px 12px; }
  .lane { color: var(--lane); gap: 4px; }
  .reasons { align-items: flex-start; overflow-wrap: anywhere; }
  .restatement { font-size: var(--body); font-weight: 600; margin-top: 4px; }
  .dots { gap: 2px; }
  i { background: var(--line); border-radius: 2px; height: 4px; width: 12px; }
  i.done { background: var(--accent); }
</style>
