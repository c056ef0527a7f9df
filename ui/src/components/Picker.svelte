<!-- A text field over a list, driven by the arrow keys and Enter. -->
<script lang="ts" generics="T">
  import type { Snippet } from "svelte";
  import { keepFocus } from "../lib/keys";

  interface Props {
    label: string;
    query: string;
    items: T[];
    /** What to say while the list is empty. */
    empty: string;
    pick: (item: T) => void;
    row: Snippet<[T, boolean]>;
  }
  let { label, query = $bindable(), items, empty, pick, row }: Props = $props();
  let active = $state(0);

  function press(event: KeyboardEvent) {
    const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const item = items[active];
    if (by) active = (active + by + items.length) % items.length || 0;
    else if (event.key === "Enter" && !event.isComposing && item !== undefined) pick(item);
    else return;
    event.preventDefault();
  }
</script>

<div class="stack">
  <input
    role="combobox"
    aria-label={label}
    aria-controls="choices"
    aria-expanded={items.length > 0}
    aria-activedescendant={items.length ? `choice-${active}` : undefined}
    autocomplete="off"
    placeholder={label}
    bind:value={query}
    oninput={() => (active = 0)}
    onkeydown={press}
  />
  <ul id="choices" role="listbox" aria-label="Results" hidden={!items.length}>
    {#each items as item, n (n)}
      <!-- svelte-ignore a11y_click_events_have_key_events (the field above takes the keys) -->
      <li
        id="choice-{n}"
        role="option"
        aria-selected={n === active}
        onmousedown={keepFocus}
        onclick={() => pick(item)}
        {@attach (element) => void (n === active && element.scrollIntoView({ block: "nearest" }))}
      >
        {@render row(item, n === active)}
      </li>
    {/each}
  </ul>
  {#if !items.length}<p class="quiet" role="status">{empty}</p>{/if}
</div>

<style>
  ul { margin: 0 -8px; max-height: 56vh; overflow-y: auto; }
  li { border-radius: 6px; cursor: pointer; padding: 6px 8px; }
  li:hover { background: var(--side); }
  li[aria-selected="true"] { background: var(--selected); }
</style>
