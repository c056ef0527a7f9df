<!-- A note for the agent alone. -->
<script lang="ts">
  import Key from "../components/Key.svelte";
  import Problem from "../components/Problem.svelte";
  import { submitOnCtrlEnter } from "../lib/keys";
  import { app } from "../state/app.svelte";
  import { Task } from "../state/task.svelte";
  import type { Work } from "../state/work.svelte";

  let { work }: { work: Work } = $props();
  const task = new Task();
  const unsaved = $derived(work.unsaved);

  async function save() {
    await work.act({ kind: "note", text: unsaved.note });
    [unsaved.note, app.dialog] = ["", null];
  }
</script>

<form class="stack" onsubmit={task.submits(save)} {@attach submitOnCtrlEnter}>
  <textarea id="note" rows="4" aria-label="Private note" bind:value={unsaved.note}></textarea>
  <p class="row">
    <span class="small quiet">No model reads it, and it never joins a reply.</span>
    <button class="button primary push">Save<Key name="Ctrl+Enter" /></button>
  </p>
  <Problem {task} />
</form>
