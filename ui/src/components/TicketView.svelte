<!-- One ticket: the message, the verdict and the reply, with the evidence beside them. -->
<script lang="ts">
  import { onMount } from "svelte";
  import type { Work } from "../lib/work.svelte";
  import Composer from "./Composer.svelte";
  import Evidence from "./Evidence.svelte";
  import Verdict from "./Verdict.svelte";

  let { work }: { work: Work } = $props();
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
      </header>
      <p class="message verbatim">{customer.message.trim()}</p>
    </section>
    <Verdict {work} />
    <Composer {work} />
  </main>
  <Evidence {work} />
</div>

<style>
  .panes { display: grid; grid-template: 100vh / minmax(0, 1fr) clamp(264px, 28vw, 440px); }
  main { gap: 16px; overflow-y: auto; padding: 16px 24px; }
  .message { max-height: 20vh; overflow-y: auto; }
</style>
