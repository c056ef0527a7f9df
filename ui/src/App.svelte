<script lang="ts">
  import Gate from "./components/Gate.svelte";
  import NewMessage from "./components/NewMessage.svelte";
  import Sidebar from "./components/Sidebar.svelte";
  import TicketView from "./components/TicketView.svelte";
  import { api } from "./lib/api";
  import { isShortcut } from "./lib/keys";
  import type { Message, Overview } from "./lib/types";
  import { Work } from "./lib/work.svelte";

  let overview = $state<Overview | null>(null);
  let works = $state.raw<Work[]>([]);
  let open = $state.raw<Work | null>(null);
  const blank = (): Message => ({ message: "", name: null, spoken: false });
  let unsent = $state(blank());

  async function unlock(passphrase: string | null) {
    const opened = await api.openDesk(passphrase);
    works = (await api.recentTickets()).map((ticket) => new Work(ticket));
    overview = opened;
  }

  async function submit(customer: Message) {
    const work = new Work(await api.addTicket(customer));
    if (customer === unsent) unsent = blank();
    works = [work, ...works];
    open = work;
    void work.draft();
  }
</script>

<svelte:window onkeydown={(event) => isShortcut(event, "n") && (open = null)} />

{#if overview}
  <div class="frame">
    <Sidebar {overview} {works} bind:open />
    {#if open}
      {#key open}<TicketView work={open} />{/key}
    {:else}
      <NewMessage samples={overview.samples} bind:customer={unsent} {submit} />
    {/if}
  </div>
{:else}
  <Gate {unlock} />
{/if}

<style>
  .frame { display: grid; grid-template: 100vh / 256px minmax(0, 1fr); }
</style>
