<!-- All that tickets have taught. -->
<script lang="ts">
  import CommandButton from "../components/CommandButton.svelte";
  import { knowledge } from "../state/knowledge.svelte";
  import Lessons from "./Lessons.svelte";
</script>

<header class="row">
  <div class="fill">
    <h1>Learned</h1>
    <p class="quiet">Each question helps to find its entry, and is a golden case. Masking can miss a name, so none is exported until someone has reviewed it.</p>
  </div>
  <CommandButton id="export-cases" label="Export cases" />
</header>
{#if knowledge.lessons?.length}
  <Lessons lessons={knowledge.lessons} showsEntry />
{:else if knowledge.lessons}
  <p class="card quiet">Nothing yet. Confirm a draft's source, or answer from another entry, and the question shows here.</p>
{/if}

<style>
  header { gap: 24px; }
</style>
