<!-- Masks words that redaction has missed. -->
<script lang="ts">
  import Problem from "../components/Problem.svelte";
  import { app } from "../state/app.svelte";
  import { Task } from "../state/task.svelte";
  import type { Work } from "../state/work.svelte";

  let { work }: { work: Work } = $props();
  const task = new Task();
  let text = $state(getSelection()?.toString().trim() ?? "");

  async function mask() {
    await work.act({ kind: "mask", text });
    app.dialog = null;
    app.say("Masked in this conversation and in its traces.");
  }
</script>

<form class="stack" onsubmit={task.submits(mask)}>
  <p class="quiet">Select or type words of the customer's that no model should read.</p>
  <div class="row">
    <input id="mask" class="fill" aria-label="Words to mask" autocomplete="off" required bind:value={text} />
    <button class="button primary">Mask</button>
  </div>
  <Problem {task} />
</form>
