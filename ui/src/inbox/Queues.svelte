<!-- The first pane: search, the queues with their counts, and the tickets of one. -->
<script lang="ts">
  import SquarePen from "@lucide/svelte/icons/square-pen";
  import CommandButton from "../components/CommandButton.svelte";
  import { keepFocus } from "../lib/keys";
  import { queueNames, queues } from "../lib/lanes";
  import { app } from "../state/app.svelte";
  import { inbox } from "../state/inbox.svelte";
  import DeskNote from "./DeskNote.svelte";
  import Row from "./Row.svelte";

  function walk(event: KeyboardEvent) {
    const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (by) event.preventDefault();
    if (by) inbox.move(by).catch(app.complain);
  }

  function searchKey(event: KeyboardEvent) {
    if (event.key === "Escape" && inbox.search) inbox.show(inbox.queue).catch(app.complain);
    if (event.key !== "Enter") return walk(event);
    event.preventDefault();
    inbox.list?.focus();
  }

  function scrolled({ currentTarget: list }: { currentTarget: HTMLElement }) {
    if (list.scrollTop + 2 * list.clientHeight > list.scrollHeight) inbox.more();
  }

  function register(list: HTMLElement) {
    inbox.list = list;
    return () => (inbox.list = null);
  }
</script>

<section aria-label="Queues">
  <header class="row">
    <input
      id="search"
      type="search"
      class="fill"
      aria-label="Search tickets"
      placeholder="Search tickets"
      value={inbox.search}
      oninput={(event) => inbox.show(inbox.queue, event.currentTarget.value).catch(app.complain)}
      onkeydown={searchKey}
    />
    <CommandButton id="new" icon={SquarePen} />
  </header>
  <div class="queues">
    {#each queueNames as queue (queue)}
      {const { word, colour, icon: Icon } = queues[queue]}
      <button class="row" data-queue={queue} aria-pressed={queue === inbox.queue && !inbox.search} onmousedown={keepFocus} onclick={() => inbox.show(queue).catch(app.complain)}>
        <Icon size={14} color={colour} />{word}
        <span class="quiet small figure">{inbox.listing?.counts[queue]?.toLocaleString()}</span>
      </button>
    {/each}
  </div>
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (it keeps the focus while it is empty) -->
  <div
    id="tickets"
    role={inbox.rows.length ? "listbox" : "group"}
    tabindex="0"
    aria-label={inbox.search ? "Search results" : queues[inbox.queue].word}
    aria-activedescendant={inbox.index >= 0 ? `ticket-${inbox.rows[inbox.index]?.ticket}` : undefined}
    onkeydown={walk}
    onscroll={scrolled}
    {@attach register}
  >
    {#each inbox.rows as row (row.conversation)}
      <Row {row} />
    {:else}
      {#if inbox.listing}<p class="quiet">{inbox.search ? "No ticket has those words. Try a name or a number." : queues[inbox.queue].empty}</p>{/if}
    {/each}
  </div>
  <DeskNote />
</section>

<style>
  section { background: var(--side); border-right: 1px solid var(--line); display: flex; flex-direction: column; font-size: var(--dense); }
  header { flex: none; gap: 4px; height: 48px; padding: 0 8px; }
  .queues { border-bottom: 1px solid var(--line); display: grid; grid-template-columns: 1fr 1fr; padding: 0 8px 8px; }
  .queues button { gap: 4px; height: 28px; padding: 0 6px; }
  .queues span { font-weight: 400; margin-left: 2px; }
  .queues button:first-child { grid-column: span 2; }
  .queues button:hover { background: var(--rail); }
  .queues [aria-pressed="true"] { background: var(--selected); font-weight: 600; }
  #tickets { contain: strict; flex: 1; overflow-y: auto; }
  #tickets:focus-visible:has(:global([aria-selected="true"])) { outline: none; }
  #tickets:focus-visible :global([aria-selected="true"]) { outline: 2px solid var(--accent); outline-offset: -2px; }
  p { padding: 24px 16px; }
</style>
