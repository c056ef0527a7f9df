<!-- A path, typed or chosen in the system's own dialog. -->
<script lang="ts">
  import { api } from "../lib/api";
  import { app } from "../state/app.svelte";

  interface Props {
    label: string;
    path: string;
    kinds: ("file" | "folder")[];
  }
  let { label, path = $bindable(), kinds }: Props = $props();
  const choose = (kind: string) => api.choosePath(kind === "folder").then((chosen) => (path = chosen ?? path), app.complain);
</script>

<div class="row fill">
  <input class="fill" name="path" aria-label={label} placeholder={label} required bind:value={path} />
  {#each kinds as kind (kind)}
    <button type="button" class="button" onclick={() => choose(kind)}>Choose a {kind}…</button>
  {/each}
</div>
