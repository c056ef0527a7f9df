<!-- One ticket: the message, the verdict and the reply, with the evidence beside them. -->
<script lang="ts">
  import { onMount } from "svelte";
  import type { Ticket } from "../lib/types";
  import type { Work } from "../lib/work.svelte";
  import Composer from "./Composer.svelte";
  import Evidence from "./Evidence.svelte";
  import Redraft from "./Redraft.svelte";
  import Verdict from "./Verdict.svelte";

  let { work, hasLarger, continueFrom }: { work: Work; hasLarger: boolean; continueFrom: (ticket: Ticket) => void } = $props();
  const customer = $derived(work.ticket.customer);
  const received = $derived(
    new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" }).format(work.ticket.received_at * 1000),
  );
  onMount(() => void work.check());
</script>

<div class="panes">
  <main class="stack">
    <section class="stack">
      <header class="row">
        <h1 class="one-line">{customer.name || "Customer"}</h1>
        <span class="push small quiet">{customer.spoken ? "Spoken · " : ""}{received}</span>
        <button id="next-message" class="button" onclick={() => continueFrom(work.ticket)}>Add their next message</button>
      </header>
      <p class="message verbatim">{customer.message.trim()}</p>
    </section>
    <Verdict {work} />
    <Redraft {work} {hasLarger} />
    <Composer {work} />
  </main>
  <Evidence {work} />
</div>

<style>
  .panes { display: grid; grid-template: 100vh / minmax(0, 1fr) clamp(264px, 28vw, 440px); }
  main { gap: 16px; overflow-y: auto; padding: 16px 24px; }
  .message { max-height: 20vh; overflow-y: auto; }
</style>
