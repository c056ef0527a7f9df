<!-- How long to put a ticket aside. -->
<script lang="ts">
  import Picker from "../components/Picker.svelte";
  import { dayAt, moment, seconds } from "../lib/time";
  import { counted } from "../lib/words";
  import { app } from "../state/app.svelte";
  import { snooze } from "../state/ticket-commands";
  import type { Work } from "../state/work.svelte";

  let { work }: { work: Work } = $props();
  let query = $state("");
  const units = { hour: 3600, minute: 60, day: 86400 };
  const items = $derived.by(() => {
    const [, count, unit = ""] = /^([1-9]\d{0,2}) ?([a-z]*?)s?$/.exec(query.trim().toLowerCase()) ?? [];
    const typed = Object.entries(units).filter(([name]) => count && name.startsWith(unit.replace("hr", "h")));
    const usual = [
      { name: "1 hour", until: seconds() + units.hour },
      { name: "4 hours", until: seconds() + 4 * units.hour },
      { name: "Tomorrow morning", until: dayAt(1, 9) },
      { name: "Next Monday", until: dayAt((8 - new Date().getDay()) % 7 || 7, 9) },
    ];
    return typed.length
      ? typed.map(([name, length]) => ({ name: counted(Number(count), name), until: seconds() + Number(count) * length }))
      : usual.filter(({ name }) => name.toLowerCase().includes(query.trim().toLowerCase()));
  });

  function pick({ until }: { until: number }) {
    snooze(work, until).catch(app.complain);
    app.dialog = null;
  }
</script>

<Picker label="For how long? Try 30 min or 2 days" bind:query {items} {pick} empty="Type a number of minutes, hours or days.">
  {#snippet row({ name, until })}<span class="row">{name}<span class="push quiet small">{moment(until)}</span></span>{/snippet}
</Picker>
<p class="small quiet">It comes back sooner if the customer writes again.</p>
