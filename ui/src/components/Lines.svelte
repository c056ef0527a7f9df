<!-- A list of texts, one to a line. -->
<script lang="ts">
  import { untrack } from "svelte";

  let { label, lines, rows = 2, change }: { label: string; lines: string[]; rows?: number; change: (lines: string[]) => void } = $props();
  const parse = (text: string) => text.split("\n").map((line) => line.trim()).filter(Boolean);

  /** Leaves the blank lines and spaces that are being typed, and follows any other change. */
  function follow(area: HTMLTextAreaElement) {
    const text = lines.join("\n");
    if (untrack(() => parse(area.value).join("\n")) !== text) area.value = text;
  }
</script>

<label class="stack small quiet">
  {label}, one to a line
  <textarea {rows} oninput={(event) => change(parse(event.currentTarget.value))} {@attach follow}></textarea>
</label>

<style>
  label { gap: 2px; }
  textarea { color: var(--text); font-size: var(--dense); }
</style>
