<!-- The lane, its reasons and the next step; while drafting, how far the pipeline is. -->
<script lang="ts">
  import { lanes } from "../lib/lanes";
  import type { Step } from "../lib/types";
  import type { Work } from "../lib/work.svelte";
  import LaneBadge from "./LaneBadge.svelte";

  let { work }: { work: Work } = $props();
  const decision = $derived(work.ticket.decision);
  const question = $derived(decision?.lane === "confirm" ? decision.restatement : decision?.clarification);

  const after: Record<Step, string> = {
    read: "Masking personal details…",
    redact: "Looking for risks…",
    triage: "Searching the FAQ…",
    retrieve: "Weighing the articles…",
    judge: "Writing the reply…",
    draft: "Checking every sentence…",
    check: "Finishing…",
    route: "Finishing…",
  };
</script>

{#if work.live}
  <section class="quiet" role="status">
    <strong>Drafting</strong>
    <p>{work.live.finished ? after[work.live.finished] : "Reading the message…"}</p>
  </section>
{:else if decision}
  <section id="verdict" data-lane={decision.lane} role="status" style:--lane={lanes[decision.lane].colour}>
    <p class="row">
      <LaneBadge lane={decision.lane} size={16} />
      <span class="quiet">{work.isEdited ? "This was for the draft, before your edits" : lanes[decision.lane].next}</span>
      {#if decision.lane === "fault"}<button class="button push" onclick={() => work.draft()}>Retry</button>{/if}
      {#if decision.priority === "high"}<button id="hand-back" class="button push" onclick={() => work.handBack()}>Hand back</button>{/if}
    </p>
    <ul>
      {#each decision.reasons as reason (reason.detail)}<li>{reason.detail}</li>{/each}
    </ul>
    {#if question && !work.isEdited && !work.ticket.approved}
      <p class="row question">
        {#if decision.lane === "confirm"}<em>{question}</em>{/if}
        <button class={["button", { push: decision.lane === "confirm" }]} onclick={() => work.edit(question)}>
          Ask the customer instead
        </button>
      </p>
    {/if}
    {#if decision.handoff}
      <details>
        <summary class="quiet">Hand-off note, with personal details masked</summary>
        <p class="note verbatim">{decision.handoff}</p>
      </details>
    {/if}
  </section>
{:else}
  <section class="row">
    This message has no draft yet.
    <button class="button push" onclick={() => work.draft()}>Draft a reply</button>
  </section>
{/if}

<style>
  section { --lane: var(--quiet); background: color-mix(in srgb, var(--lane) 8%, var(--page)); border-radius: 8px; padding: 12px 16px; }
  .question, details, .note { margin-top: 8px; }
  summary { cursor: pointer; }
  .note { -webkit-user-select: all; user-select: all; }
</style>
