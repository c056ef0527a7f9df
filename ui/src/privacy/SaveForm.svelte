<!-- Asks where a new file goes, and says when it is there. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import PathField from "../components/PathField.svelte";
  import Problem from "../components/Problem.svelte";
  import { app } from "../state/app.svelte";
  import { Task } from "../state/task.svelte";

  let { newName, save, children }: { newName: string; save: (path: string) => Promise<unknown>; children?: Snippet } = $props();
  const task = new Task();
  let path = $state("");
  const submit = (to: string) => save(to).then(() => app.say(`Saved ${to}.`));
</script>

<form class="stack" onsubmit={task.submits(() => submit(path))} {@attach (form) => form.querySelector("input")?.focus()}>
  <PathField label="The new file's path" {newName} bind:path />
  {@render children?.()}
  <Problem {task} />
  <p><button class="button primary">{task.isBusy ? "Saving…" : "Save"}</button></p>
</form>
