<!-- Finds what is held on a customer, and exports or erases the conversations that are ticked. -->
<script lang="ts">
  import Problem from "../components/Problem.svelte";
  import { api } from "../lib/api";
  import { focus } from "../lib/keys";
  import { moment } from "../lib/time";
  import type { Held } from "../lib/types";
  import { counted } from "../lib/words";
  import { app } from "../state/app.svelte";
  import { forgetErased } from "../state/desk";
  import { Task } from "../state/task.svelte";
  import SaveForm from "../components/SaveForm.svelte";

  /** A common word finds thousands, which nobody ticks off one by one. */
  const MOST_SHOWN = 200;
  let { done }: { done: () => void } = $props();
  const task = new Task();
  let who = $state("");
  let asked = "";
  let found = $state.raw<Held[] | null>(null);
  let ticked = $state<string[]>([]);
  let step = $state<"export" | "erase" | null>(null);
  const shown = $derived(found?.slice(0, MOST_SHOWN) ?? []);
  const chosen = $derived(counted(ticked.length, "conversation"));

  async function find(text: string) {
    found = await api.heldOn(text);
    asked = text;
    [ticked, step] = [shown.filter(({ is_theirs }) => is_theirs).map(({ conversation }) => conversation), null];
  }

  async function save(path: string) {
    await api.exportCustomer(ticked, path);
    step = null;
    done();
  }

  async function erase() {
    const keys = [...ticked];
    try {
      app.say(`Erased ${counted(await api.erase(keys), "ticket")}.`);
    } finally {
      await forgetErased(keys);
      done();
      await find(asked);
    }
  }
</script>

<section id="customer" class="card stack" aria-label="A customer's data">
  <h2>A customer's data</h2>
  <form class="row" onsubmit={task.submits(() => find(who))}>
    <input id="who" class="fill" aria-label="Customer" placeholder="A name, an email address, a phone number or #ticket" autocomplete="off" required bind:value={who} />
    <button class="button">Find</button>
  </form>
  {#if found?.length === 0}<p class="quiet" role="status">Nothing is held under that.</p>{/if}
  {#if found?.length}
    <ul>
      {#each shown as { conversation, name, tickets, last_at, is_theirs } (conversation)}
        <li>
          <label class="row">
            <input type="checkbox" value={conversation} bind:group={ticked} onchange={() => (step = null)} />
            <strong class="one-line">{name ?? "No name"}</strong>
            <span class="quiet one-line fill">{tickets.map((id) => `#${id}`).join(" ")}</span>
            {#if !is_theirs}<span class="small quiet">May be someone else's</span>{/if}
            <span class="small quiet figure">{moment(last_at)}</span>
          </label>
        </li>
      {/each}
    </ul>
    {#if found.length > MOST_SHOWN}<p class="small quiet">These are the first {MOST_SHOWN} of {found.length.toLocaleString()}.</p>{/if}
    {#if step === "erase"}
      <p class="row" role="alert">
        <span class="fill">Erase {chosen} for good? Backups, exports and any store that a restore set aside keep their copies.</span>
        <button class="button" onclick={() => (step = null)} {@attach focus}>Keep</button>
        <button id="erase-for-good" class="button error" disabled={task.isBusy} onclick={() => task.run(erase)}>Erase for good</button>
      </p>
    {:else}
      <p class="row">
        <span class="fill quiet">{chosen} ticked</span>
        <button id="export" class="button" disabled={!ticked.length} onclick={() => (step = "export")}>Export…</button>
        <button id="erase" class="button" disabled={!ticked.length} onclick={() => (step = "erase")}>Erase…</button>
      </p>
    {/if}
    {#if step === "export"}
      <p class="small quiet">The file is not encrypted, and holds everything unmasked, private notes too. Read it before you hand it over.</p>
      <SaveForm newName="customer.json" {save} />
    {/if}
  {/if}
  <Problem {task} />
</section>

<style>
  ul { max-height: 264px; overflow-y: auto; }
  label { border-bottom: 1px solid var(--line); padding: 6px 0; }
  input[type="checkbox"] { flex: none; }
  .error { border-color: var(--bad); color: var(--bad); }
</style>
