<!-- The FAQ: its entries on the left, and on the right the open one or one of the tools. -->
<script lang="ts">
  import BookOpen from "@lucide/svelte/icons/book-open";
  import CommandButton from "../components/CommandButton.svelte";
  import { app } from "../state/app.svelte";
  import { knowledge, type Tab } from "../state/knowledge.svelte";
  import Duplicates from "./Duplicates.svelte";
  import Editor from "./Editor.svelte";
  import Entries from "./Entries.svelte";
  import Gaps from "./Gaps.svelte";
  import Learned from "./Learned.svelte";
  import Trial from "./Trial.svelte";

  const tabs: [Tab, string, number?][] = $derived([
    ["entry", "Entry"],
    ["try", "Try a question"],
    ["gaps", "Gaps", knowledge.gaps?.length],
    ["learned", "Learned", knowledge.lessons?.length],
    ["duplicates", "Near-duplicates"],
  ]);
</script>

<div class="panes">
  <Entries />
  <main tabindex="-1">
    <nav class="row" aria-label="Knowledge">
      {#each tabs as [tab, name, count] (tab)}
        <button class="button plain" data-tab={tab} aria-pressed={knowledge.tab === tab} onclick={() => knowledge.show(tab).catch(app.complain)}>
          {name}{#if count}<span class="small figure">{count.toLocaleString()}</span>{/if}
        </button>
      {/each}
    </nav>
    <div class="page">
      <div class="column">
        <Trial isShown={knowledge.tab === "try"} />
        {#if knowledge.tab === "gaps"}<Gaps />
        {:else if knowledge.tab === "learned"}<Learned />
        {:else if knowledge.tab === "duplicates"}<Duplicates />
        {:else if knowledge.tab === "entry" && !knowledge.sheet && app.status?.desk?.entries === 0}
          <div class="stack empty">
            <BookOpen size={32} color="var(--quiet)" />
            <h1>Your FAQ is empty</h1>
            <p class="quiet">Drop the one that you have on this window, or write the first entry.</p>
            <p class="row"><CommandButton id="import" /><CommandButton id="new-entry" /></p>
          </div>
        {/if}
        <!-- Unlike a key block, this leaves each editor its own sheet until it is gone. -->
        {#each knowledge.tab === "entry" && knowledge.sheet ? [knowledge.sheet] : [] as sheet (sheet)}<Editor {sheet} />{/each}
      </div>
    </div>
  </main>
</div>

<style>
  .panes { display: grid; grid-template: 100vh / clamp(232px, 22vw, 320px) minmax(0, 1fr); }
  main { display: flex; flex-direction: column; }
  nav { border-bottom: 1px solid var(--line); flex: none; gap: 4px; height: 48px; padding: 0 16px; }
  nav [aria-pressed="true"] { background: var(--selected); color: var(--text); }
  .page { flex: 1; padding: 24px; }
  .column { gap: 16px; max-width: 960px; }
  .empty { align-items: center; gap: 16px; padding-top: 24vh; }
</style>
