<!-- The reply: edited, checked as it is typed, approved and copied. -->
<script lang="ts">
  import Copy from "@lucide/svelte/icons/copy";
  import ShieldCheck from "@lucide/svelte/icons/shield-check";
  import { isShortcut } from "../lib/keys";
  import type { Work } from "../lib/work.svelte";

  let { work }: { work: Work } = $props();
  const { approved, decision } = $derived(work.ticket);
  const sentences = $derived(work.live ? [] : (work.proofread?.sentences ?? []));
  const flagged = $derived(sentences.filter((sentence) => sentence.problem));
</script>

<svelte:window onkeydown={(event) => isShortcut(event, "Enter") && work.canApprove && work.approve()} />

<section class="stack">
  <textarea
    id="reply"
    aria-label="Your reply"
    class={{ quiet: work.live }}
    placeholder={work.live ? "" : "Write your reply."}
    readonly={approved || work.approving || work.live !== null}
    value={work.reply}
    oninput={(event) => work.edit(event.currentTarget.value)}
  ></textarea>
  {#if flagged.length}
    <ul id="flags" class="small">
      {#each flagged as sentence, n (n)}
        <li class={{ blocks: sentence.blocks }}>
          <span class="one-line">“{sentence.text}”</span>
          <strong>{sentence.problem}{sentence.blocks ? " Remove it to approve." : ""}</strong>
        </li>
      {/each}
    </ul>
  {/if}
  {#if !work.live && work.proofread?.footer}
    <p class="small quiet verbatim">Added when copied: {work.proofread.footer}</p>
  {/if}
  {#if work.error}<p class="error" role="alert">That did not work: {work.error}</p>{/if}
  <footer class="row">
    {#if work.copied}
      <span id="copied" class="row good" role="status"><Copy size={16} />Copied. Paste it into your help desk.</span>
    {:else if sentences.length && !flagged.length}
      <span class="row good small"><ShieldCheck size={16} />Every sentence checked</span>
    {/if}
    <span class="push"></span>
    {#if decision?.reply && work.reply !== decision.reply && !approved && !work.live}
      <button id="restore" class="button" onclick={() => work.edit(decision.reply)}>
        {work.isEdited ? "Restore draft" : "Draft from the nearest entry"}
      </button>
    {/if}
    <button id="approve" class={["button", { primary: !approved }]} disabled={!work.canApprove} onclick={() => work.approve()}>
      {approved ? "Copy again" : "Approve and copy"}<kbd>Ctrl+Enter</kbd>
    </button>
  </footer>
</section>

<style>
  section { flex: 1; }
  textarea { flex: 1; min-height: 160px; }
  textarea.quiet { color: var(--quiet); }
  footer { flex-wrap: wrap; }
  ul { max-height: 120px; overflow-y: auto; }
  li { --flag: var(--warn); border-left: 2px solid var(--flag); display: grid; margin-bottom: 8px; padding-left: 8px; }
  li.blocks { --flag: var(--bad); }
  strong { color: var(--flag); font-weight: 500; }
  .good { color: var(--good); }
</style>
