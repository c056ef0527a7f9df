<!-- Asks where a new file goes, and says when it is there. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import PathField from "./PathField.svelte";
  import Problem from "./Problem.svelte";
  import { app } from "../state/app.svelte";
  import { Task } from "../state/task.svelte";

  interface Props {
    label?: string;
    newName: string;
    save: (path: string) => Promise<unknown>;
    children?: Snippet;
  }
  let { label = "The new file's path", newName, save, children }: Props = $props();
  const task = new Task();
  let path = $state("");
  const submit = (to: string) => save(to).then(() => app.say(`Saved ${to}.`));
</script>

<form class="stack" onsubmit={task.submits(() => submit(path))} {@attach (form) => form.querySelector("input")?.focus()}>
  <PathField {label} {newName} bind:path />
  {@render children?.()}
  <Problem {task} />
  <p><button class="button primary">{task.isBusy ? "Saving…" : "Save"}</button></p>
</form>
