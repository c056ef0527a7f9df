<!-- A path, typed or chosen in the system's own dialog. -->
<script lang="ts">
  import { api } from "../lib/api";
  import { app } from "../state/app.svelte";

  interface Props {
    label: string;
    path: string;
    kinds?: ("file" | "folder")[];
    /** The name to suggest for a file that is yet to be written. */
    newName?: string;
  }
  let { label, path = $bindable(), kinds = ["file"], newName }: Props = $props();
  const choose = (kind: string) => api.choosePath(kind === "folder", newName ?? null).then((chosen) => (path = chosen ?? path), app.complain);
</script>

<div class="row fill">
  <input class="fill" name="path" aria-label={label} placeholder={label} required bind:value={path} />
  {#each kinds as kind (kind)}
    <button type="button" class="button" onclick={() => choose(kind)}>{newName ? "Choose where…" : `Choose a ${kind}…`}</button>
  {/each}
</div>
