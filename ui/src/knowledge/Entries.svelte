<!-- The list of entries, with how often each is used, and under it where the FAQ comes from. -->
<script lang="ts">
  import Lock from "@lucide/svelte/icons/lock";
  import Plus from "@lucide/svelte/icons/plus";
  import CommandButton from "../components/CommandButton.svelte";
  import Places from "../components/Places.svelte";
  import { keepFocus } from "../lib/keys";
  import { counted } from "../lib/words";
  import { app } from "../state/app.svelte";
  import { knowledge } from "../state/knowledge.svelte";

  const desk = $derived(app.status?.desk);
  const unsaved = $derived([...knowledge.sheets].filter(([, { detail }]) => !detail).map(([id, { entry }]) => ({ id, title: entry.question || "New entry", internal: entry.internal, uses: 0 })));
  $effect(() => {
    void [knowledge.search, knowledge.order];
    knowledge.list().catch(app.complain);
  });

  function searchKey(event: KeyboardEvent) {
    const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (by) event.preventDefault();
    if (by) knowledge.move(by).catch(app.complain);
    if (event.key === "Enter") knowledge.openFirst().catch(app.complain);
  }

  function scrolled({ currentTarget: list }: { currentTarget: HTMLElement }) {
    if (list.scrollTop + 2 * list.clientHeight > list.scrollHeight) knowledge.more();
  }
</script>

<section aria-label="Entries">
  <header class="row">
    <input id="search" type="search" class="fill" aria-label="Search entries" placeholder="Search entries" bind:value={knowledge.search} onkeydown={searchKey} />
    <CommandButton id="new-entry" icon={Plus} />
  </header>
  <p class="row order">
    <span class="quiet fill">{counted(desk?.entries ?? 0, "entry", "entries")}</span>
    <select aria-label="Order" bind:value={knowledge.order}>
      <option value="title">By title</option>
      <option value="most_used">Most used</option>
      <option value="least_used">Least used</option>
      <option value="latest">Latest changed</option>
    </select>
  </p>
  <ul id="entries" onscroll={scrolled}>
    {#each [...unsaved, ...(knowledge.rows ?? [])] as { id, title, internal, uses }, n (id)}
      {const isOpen = $derived(id === knowledge.selected)}
      <li>
        <button
          class="row"
          aria-current={isOpen && knowledge.tab === "entry"}
          tabindex={n === 0 ? 0 : -1}
          onmousedown={keepFocus}
          onclick={() => knowledge.open(id).catch(app.complain)}
          {@attach (element) => void (isOpen && element.scrollIntoView({ block: "nearest" }))}
        >
          <span class="fill one-line" {title}>{title}</span>
          {#if knowledge.sheets.get(id)?.isChanged}<span class="small unsaved">Unsaved</span>{/if}
          {#if internal}<Lock size={12} color="var(--warn)" /><span class="unseen">Internal</span>{/if}
          {#if uses}<span class="quiet small figure" title="Used in {counted(uses, 'reply', 'replies')}">{uses.toLocaleString()}</span>{/if}
        </button>
      </li>
    {:else}
      {#if knowledge.rows && knowledge.search}<li class="quiet none">No entry has those words. To search by meaning, try a question.</li>{/if}
    {/each}
  </ul>
  <footer class="stack small">
    {#if desk?.watching}
      <p class="quiet verbatim">Watching {desk.watching.folder}</p>
      <Places name="Not read" rows={desk.watching.problems} />
    {/if}
    <p class="row wrap"><CommandButton id="import" label="Import" /><CommandButton id="export-faq" label="Export" /><CommandButton id="stop-watching" label="Stop watching" plain /></p>
  </footer>
</section>

<style>
  section { background: var(--side); border-right: 1px solid var(--line); display: flex; flex-direction: column; font-size: var(--dense); }
  header { flex: none; gap: 4px; height: 48px; padding: 0 8px; }
  .order { border-bottom: 1px solid var(--line); padding: 0 8px 8px 16px; }
  .order select { background-color: transparent; border-color: transparent; min-height: 28px; }
  ul { contain: strict; flex: 1; overflow-y: auto; padding: 8px; }
  li button { height: 32px; padding: 0 8px; position: relative; width: 100%; }
  li button:hover { background: var(--rail); }
  li [aria-current="true"] { background: var(--selected); font-weight: 500; }
  .unsaved { color: var(--warn); }
  .none { padding: 16px 8px; }
  footer { border-top: 1px solid var(--line); max-height: 40vh; overflow-y: auto; padding: 8px 16px; }
  footer .row { gap: 4px; }
  footer :global(summary) { color: var(--warn); }
</style>
