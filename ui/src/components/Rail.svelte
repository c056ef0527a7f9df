<!-- The way between screens. -->
<script lang="ts">
  import BookOpen from "@lucide/svelte/icons/book-open";
  import ChartColumn from "@lucide/svelte/icons/chart-column";
  import Command from "@lucide/svelte/icons/command";
  import Inbox from "@lucide/svelte/icons/inbox";
  import Keyboard from "@lucide/svelte/icons/keyboard";
  import Settings from "@lucide/svelte/icons/settings";
  import ShieldCheck from "@lucide/svelte/icons/shield-check";
  import Zap from "@lucide/svelte/icons/zap";
  import { keepFocus } from "../lib/keys";
  import { app } from "../state/app.svelte";
  import { commands } from "../state/commands.svelte";
  import CommandButton from "./CommandButton.svelte";

  const screens = [
    { id: "inbox", word: "Inbox", icon: Inbox },
    { id: "quick", word: "Quick", icon: Zap },
    { id: "knowledge", word: "Knowledge", icon: BookOpen },
    { id: "insights", word: "Insights", icon: ChartColumn },
    { id: "privacy", word: "Privacy", icon: ShieldCheck },
    { id: "settings", word: "Settings", icon: Settings },
  ];
</script>

<nav class="stack" aria-label="Screens">
  {#each screens as { id, word, icon: Icon } (id)}
    {const command = $derived(commands.get(id))}
    <button
      class="screen"
      aria-current={app.screen === id ? "page" : undefined}
      aria-keyshortcuts={command?.key}
      title="{command?.title} ({command?.key})"
      onmousedown={keepFocus}
      onclick={() => command && commands.run(command)}
    >
      <Icon size={18} />{word}
    </button>
  {/each}
  <span class="fill"></span>
  <CommandButton id="palette" icon={Command} />
  <CommandButton id="help" icon={Keyboard} />
</nav>

<style>
  nav { align-items: center; background: var(--rail); border-right: 1px solid var(--line); gap: 4px; padding: 8px 0; }
  .screen { color: var(--quiet); display: grid; font-size: 11px; font-weight: 500; gap: 2px; justify-items: center; padding: 8px 0 4px; width: 68px; }
  .screen:hover { color: var(--text); }
  .screen[aria-current] { background: var(--page); color: var(--accent); }
</style>
