<!-- Which models are installed, and the two ways to get the rest. -->
<script lang="ts">
  import PathField from "../components/PathField.svelte";
  import type { Role } from "../lib/types";
  import { app } from "../state/app.svelte";
  import Installing from "./Installing.svelte";

  const jobs: Record<Role, string> = {
    embedder: "Finds entries",
    reranker: "Ranks them",
    tagger: "Masks names",
    drafter: "Writes drafts",
    verifier: "Checks rewordings",
    spare: "Spare drafter",
  };
  const states = { ready: "Installed", missing: "Missing", damaged: "Damaged" };
  const models = $derived(app.status?.models ?? []);
  let folder = $state("");

  function take(event: SubmitEvent) {
    event.preventDefault();
    void app.installModels(folder);
  }
</script>

<ul id="models">
  {#each models as { name, role, state } (name)}
    <li><span>{jobs[role]}</span><span class="quiet one-line">{name}</span><span class={state}>{states[state]}</span></li>
  {/each}
</ul>
{#if app.status?.installing}
  <Installing />
{:else if models.some(({ role, state }) => role !== "spare" && state !== "ready")}
  <div class="row">
    <p class="fill quiet">All five are 4 GB from huggingface.co, and need 9 GB of free disk. A download that is cut off carries on.</p>
    <button id="download" class="button primary" onclick={() => app.installModels(null)}>Download</button>
  </div>
  <form id="take" class="row" onsubmit={take}>
    <PathField label="Or another Deskhand's models folder" kinds={["folder"]} bind:path={folder} />
    <button class="button">Copy</button>
  </form>
{/if}
{#if app.problems.models}<p class="error verbatim" role="alert">{app.problems.models}</p>{/if}

<style>
  li { display: grid; font-size: var(--dense); gap: 16px; grid-template-columns: 136px minmax(0, 1fr) auto; padding: 2px 0; }
  .ready { color: var(--good); }
  .missing { color: var(--quiet); }
  .damaged { color: var(--bad); }
  div.row { gap: 24px; }
</style>
