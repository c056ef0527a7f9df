<!-- Learned examples, each of which can be mended, reviewed for export, or removed. -->
<script lang="ts">
  import Check from "@lucide/svelte/icons/check";
  import X from "@lucide/svelte/icons/x";
  import { api } from "../lib/api";
  import type { Lesson } from "../lib/types";
  import { app } from "../state/app.svelte";
  import { knowledge } from "../state/knowledge.svelte";

  let { lessons, showsEntry = false }: { lessons: Lesson[]; showsEntry?: boolean } = $props();
  const PAGE = 50;
  let limit = $state(PAGE);
  /** What the agent has typed over each ticket's question. */
  let mended = $state<Record<number, string | undefined>>({});

  const act = (ticket: number, call: Promise<null>) => call.then(knowledge.refresh).then(() => (mended[ticket] = undefined), app.complain);
</script>

<ul class="lessons">
  {#each lessons.slice(0, limit) as { ticket, question, entry, title, is_reviewed } (ticket)}
    {const text = $derived(mended[ticket] ?? question)}
    <li class="row">
      <div class="fill">
        <textarea aria-label="The question of ticket {ticket}" rows={text.split("\n").reduce((sum, line) => sum + Math.ceil((line.length + 1) / 70), 0)} value={text} oninput={(event) => (mended[ticket] = event.currentTarget.value)}></textarea>
        <p class="small quiet one-line">
          Ticket {ticket}{#if showsEntry}, answered by <button class="link" onclick={() => knowledge.open(entry).catch(app.complain)}>{title ?? "an entry that is gone or internal"}</button>{/if}
        </p>
      </div>
      {#if is_reviewed && text === question}
        <span class="row small reviewed"><Check size={14} />Reviewed</span>
      {:else}
        <button class="button review" title="It holds no personal data, and may be exported" onclick={() => act(ticket, api.reviewLesson(ticket, text))}>Mark as reviewed</button>
      {/if}
      <button class="button plain icon" aria-label="Remove the example of ticket {ticket}" title="Remove" onclick={() => act(ticket, api.unlearn(ticket))}><X size={16} /></button>
    </li>
  {/each}
</ul>
{#if lessons.length > limit}<p><button class="button" onclick={() => (limit += PAGE)}>Show more</button></p>{/if}

<style>
  li { border-top: 1px solid var(--line); padding: 8px 0; }
  textarea { border-color: transparent; display: block; min-height: 0; padding: 2px 8px; resize: none; }
  textarea:hover { border-color: var(--edge); }
  .one-line { padding-left: 9px; }
  .reviewed { color: var(--good); gap: 4px; }
</style>
