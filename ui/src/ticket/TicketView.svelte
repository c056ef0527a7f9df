<!-- The second and third panes: a conversation with its composer, and the evidence. -->
<script lang="ts">
  import AlarmClock from "@lucide/svelte/icons/alarm-clock";
  import Archive from "@lucide/svelte/icons/archive";
  import CirclePause from "@lucide/svelte/icons/circle-pause";
  import EyeOff from "@lucide/svelte/icons/eye-off";
  import Flag from "@lucide/svelte/icons/flag";
  import MessageSquarePlus from "@lucide/svelte/icons/message-square-plus";
  import StickyNote from "@lucide/svelte/icons/sticky-note";
  import CommandButton from "../components/CommandButton.svelte";
  import { app } from "../state/app.svelte";
  import type { Work } from "../state/work.svelte";
  import Composer from "./Composer.svelte";
  import Evidence from "./Evidence.svelte";
  import Standing from "./Standing.svelte";
  import Thread from "./Thread.svelte";

  let { work }: { work: Work } = $props();
  const tools = { "next-message": MessageSquarePlus, note: StickyNote, mask: EyeOff, hold: CirclePause, escalate: Flag, snooze: AlarmClock, close: Archive };
</script>

<div class="panes">
  <main tabindex="-1" data-ticket={work.id}>
    <header class="row">
      <h1 class="one-line">{work.view.name || `Ticket ${work.id}`}</h1>
      {#if work.view.name}<span class="quiet figure">#{work.id}</span>{/if}
      <div class="row push tools">
        {#if app.screen === "quick"}
          <CommandButton id="quick" label="Next message" />
        {:else}
          {#each Object.entries(tools) as [id, icon] (id)}<CommandButton {id} {icon} stays />{/each}
        {/if}
      </div>
    </header>
    {#key work}<Thread {work} />{/key}
    <Standing {work} />
    <Composer {work} />
  </main>
  <Evidence {work} />
</div>

<style>
  .panes { display: grid; grid-template: 100vh / minmax(0, 1fr) clamp(248px, 25vw, 440px); }
  main { display: flex; flex-direction: column; overflow-y: auto; }
  header { border-bottom: 1px solid var(--line); flex: none; height: 48px; padding: 0 8px 0 16px; }
  h1 { font-size: var(--title); }
  .tools { gap: 0; }
</style>
