<script lang="ts">
  import Gate from "./components/Gate.svelte";
  import NewMessage from "./components/NewMessage.svelte";
  import Sidebar from "./components/Sidebar.svelte";
  import TicketView from "./components/TicketView.svelte";
  import { api } from "./lib/api";
  import { isShortcut } from "./lib/keys";
  import type { Message, Overview, Ticket } from "./lib/types";
  import { Work } from "./lib/work.svelte";

  let overview = $state<Overview | null>(null);
  let works = $state.raw<Work[]>([]);
  let open = $state.raw<Work | null>(null);
  const blank = (): Message => ({ message: "", name: null, spoken: false });
  let unsent = $state(blank());
  /** The ticket whose conversation the new message continues. */
  let follows = $state.raw<Ticket | null>(null);

  async function unlock(passphrase: string | null) {
    const opened = await api.openDesk(passphrase);
    works = (await api.recentTickets()).map((ticket) => new Work(ticket));
    overview = opened;
  }

  async function submit(customer: Message) {
    const work = new Work(await api.addTicket(customer, follows?.conversation ?? null));
    if (customer === unsent) unsent = blank();
    works = [work, ...works];
    open = work;
    void work.draft();
  }

  /** Leaving that screen ends it, so that another customer's message cannot join the conversation. */
  function startAfresh() {
    if (follows) unsent.name = null;
    follows = null;
  }
  $effect(() => void (open && startAfresh()));

  function continueFrom(ticket: Ticket) {
    follows = ticket;
    unsent.name = ticket.customer.name;
    open = null;
  }
</script>

<svelte:window onkeydown={(event) => isShortcut(event, "n") && (startAfresh(), (open = null))} />

{#if overview}
  <div class="frame">
    <Sidebar {overview} {works} bind:open />
    {#if open}
      {#key open}<TicketView work={open} hasLarger={overview.has_larger_model} {continueFrom} />{/key}
    {:else}
      <NewMessage samples={overview.samples} bind:customer={unsent} {follows} {startAfresh} {submit} />
    {/if}
  </div>
{:else}
  <Gate {unlock} />
{/if}

<style>
  .frame { display: grid; grid-template: 100vh / 256px minmax(0, 1fr); }
</style>
