<!-- One entry, with a preview of its answer as a reply would have it. -->
<script lang="ts">
  import Lines from "../components/Lines.svelte";
  import Problem from "../components/Problem.svelte";
  import Key from "../components/Key.svelte";
  import { api } from "../lib/api";
  import { coalesce } from "../lib/coalesce";
  import { submitOnCtrlEnter } from "../lib/keys";
  import { counted } from "../lib/words";
  import { app } from "../state/app.svelte";
  import { catchUp } from "../state/desk";
  import { knowledge, type Sheet } from "../state/knowledge.svelte";
  import { Task } from "../state/task.svelte";
  import Lessons from "./Lessons.svelte";
  import Versions from "./Versions.svelte";

  let { sheet }: { sheet: Sheet } = $props();
  const task = new Task();
  const { entry, detail } = $derived(sheet);
  const isLocked = $derived(detail?.is_editable === false);
  const canSave = $derived(!isLocked && (sheet.isChanged || sheet.isRemoved));
  let preview = $state("");
  const show = coalesce(async () => void (preview = await api.preview(entry.answer)));
  $effect(() => void (entry.answer, show().catch(app.complain)));

  async function save() {
    if (!canSave) return;
    try {
      knowledge.close(sheet, await sheet.save());
    } catch (thrown) {
      await knowledge.refresh();
      throw thrown;
    }
    app.say("Saved the entry.");
  }

  async function remove() {
    const removed = $state.snapshot(entry);
    await api.removeEntry(removed.id);
    knowledge.close(sheet);
    app.say("Removed the entry.", { what: "removing the entry", run: () => api.saveEntry(removed, null, []).then(catchUp) });
  }

  function focusIfNew(form: HTMLElement) {
    if (!sheet.detail) form.querySelector<HTMLElement>(sheet.proposal ? "#answer" : "#question")?.focus();
  }
</script>

<form id="entry" class="stack" aria-label="Entry" onsubmit={task.submits(save)} {@attach submitOnCtrlEnter} {@attach focusIfNew}>
  <header class="row">
    <p class="fill quiet small verbatim">
      {#if sheet.isRemoved}<strong class="warning">Removed.</strong> No draft draws on it.
      {:else if sheet.isOvertaken}<strong class="warning">It has changed elsewhere since you began.</strong> That version is below, and saving replaces it.
      {:else if detail}Used in {counted(detail.uses, "reply", "replies")}. {detail.place ? `Kept in ${detail.place}${isLocked ? "; change it there" : ""}.` : `Its id is ${entry.id}.`}
      {:else if sheet.proposal}A proposal{sheet.proposal.answered_in ? `, from the reply to ticket ${sheet.proposal.answered_in}` : ""}. Read it for personal details before you save it.
      {:else}A new entry.{/if}
      {#if !detail && app.status?.desk?.watching}It goes into the watched folder.{/if}
    </p>
    {#if sheet.isChanged || !detail}<button type="button" class="button plain" onclick={() => knowledge.close(sheet)}>Discard</button>
    {:else if !detail.place && !sheet.isRemoved}<button type="button" class="button plain" onclick={() => task.run(remove)}>Remove</button>{/if}
    {#if !isLocked}<button class={["button", { primary: canSave }]} disabled={!canSave}>{sheet.isRemoved ? "Bring it back" : "Save"}<Key name="Ctrl+Enter" /></button>{/if}
  </header>
  <Problem {task} />
  <input id="question" aria-label="Question" placeholder="The question" autocomplete="off" required readonly={isLocked || task.isBusy} bind:value={entry.question} />
  <div class="halves">
    <label class="stack small quiet">The answer, in Markdown<textarea id="answer" rows="12" required readonly={isLocked || task.isBusy} bind:value={entry.answer}></textarea></label>
    <div class="stack small quiet">
      {entry.internal ? "As agents read it" : "As a reply has it"}
      <p id="preview" class="verbatim">{preview}</p>
    </div>
  </div>
  <fieldset class="halves" disabled={isLocked || task.isBusy}>
    <Lines label="Example questions" rows={5} lines={entry.examples} change={(lines) => (entry.examples = lines)} />
    <div class="stack">
      <label class="stack small quiet">Link to read more<input autocomplete="off" bind:value={entry.url} /></label>
      <Lines label="Tags" rows={1} lines={entry.tags} change={(lines) => (entry.tags = lines)} />
    </div>
    <label class="row"><input id="internal" type="checkbox" bind:checked={entry.internal} />Internal: agents see it, and no reply quotes it</label>
  </fieldset>
  {#if sheet.proposal?.questions.length && !entry.internal}
    <fieldset class="stack" aria-label="Questions that it answers">
      <h2>It answers these, which it learns as examples</h2>
      {#each sheet.proposal.questions as [ticket, question] (ticket)}
        <label class="row"><input type="checkbox" value={ticket} bind:group={sheet.tickets} /><span class="fill">{question}</span></label>
      {/each}
    </fieldset>
  {/if}
</form>
{#if detail?.learned.length}
  <section class="stack" aria-label="Learned examples">
    <h2>Learned from tickets</h2>
    <Lessons lessons={detail.learned} />
  </section>
{/if}
{#if detail && detail.versions.length > 1}
  <Versions versions={detail.versions.slice(sheet.isOvertaken ? 0 : 1)} use={isLocked ? null : (earlier) => (sheet.entry = structuredClone(earlier))} />
{/if}

<style>
  form { gap: 16px; }
  header { min-height: 32px; }
  #question { font-size: var(--title); font-weight: 600; min-height: 40px; }
  .halves { display: grid; gap: 16px; grid-template-columns: repeat(2, minmax(0, 1fr)); }
  .stack.small { gap: 2px; }
  label input:not([type="checkbox"]), textarea, #preview { color: var(--text); font-size: var(--dense); }
  textarea { flex: 1; }
  #preview { background: var(--side); border: 1px solid var(--line); border-radius: 6px; flex: 1; padding: 8px; }
  .warning { color: var(--warn); }
</style>
