<!-- The frame: set-up until a desk is open, and then the rail, one screen and its dialogs. -->
<script lang="ts">
  import { onMount, tick, untrack } from "svelte";
  import { MediaQuery } from "svelte/reactivity";
  import Dialogs from "./components/Dialogs.svelte";
  import Notice from "./components/Notice.svelte";
  import Rail from "./components/Rail.svelte";
  import Inbox from "./inbox/Inbox.svelte";
  import Quick from "./inbox/Quick.svelte";
  import Insights from "./insights/Insights.svelte";
  import Knowledge from "./knowledge/Knowledge.svelte";
  import { api } from "./lib/api";
  import { isTyping } from "./lib/keys";
  import Privacy from "./privacy/Privacy.svelte";
  import Settings from "./settings/Settings.svelte";
  import Setup from "./setup/Setup.svelte";
  import { app } from "./state/app.svelte";
  import { commands } from "./state/commands.svelte";
  import { catchUp, current, hear, loseCurrent } from "./state/desk";
  import { quick } from "./state/quick.svelte";

  /** How often waiting times are read again, and snoozed tickets come back. */
  const CLOCK_MS = 20_000;
  const screens = { inbox: Inbox, quick: Quick, knowledge: Knowledge, insights: Insights, privacy: Privacy, settings: Settings };
  const Screen = $derived(screens[app.screen]);
  const isOpen = $derived(Boolean(app.status?.desk));

  const prefersDark = new MediaQuery("prefers-color-scheme: dark");
  const chosen = $derived(app.status?.window.theme ?? "system");
  const theme = $derived(chosen === "system" ? (prefersDark.current ? "dark" : "light") : chosen);
  $effect(() => void (document.documentElement.dataset.theme = theme));

  const shortcut = $derived(app.status?.window.shortcut);
  $effect(() => void (shortcut !== undefined && app.bindShortcut()));

  $effect(() => void (isOpen && untrack(catchUp).catch(app.complain)));

  // When the focused element leaves the page, the focus goes to where the keys work and are announced.
  $effect(() => {
    void [isOpen, app.screen, app.dialog, current()];
    void tick().then(() => isOpen && !app.dialog && document.activeElement === document.body && commands.focusHome());
  });

  onMount(() => {
    app.onGone = () => void loseCurrent().catch(app.complain);
    api.listen((news) => hear(news).catch(app.complain)).catch(app.complain);
    const clock = setInterval(() => catchUp().catch(app.complain), CLOCK_MS);
    return () => clearInterval(clock);
  });

  function paste(event: ClipboardEvent) {
    const text = event.clipboardData?.getData("text/plain");
    if (!text || !isOpen || app.dialog || isTyping(event)) return;
    event.preventDefault();
    quick.start(text);
  }
</script>

<svelte:window
  onkeydown={(event) => isOpen && commands.press(event)}
  onfocusin={(event) => queueMicrotask(() => (commands.isTyping = isTyping(event)))}
  onfocusout={() => queueMicrotask(() => (commands.isTyping = false))}
  onpaste={paste}
/>

{#if isOpen}
  <div class="frame"><Rail /><Screen /></div>
  <Dialogs />
{:else}
  <Setup />
{/if}
<Notice />

<style>
  .frame { display: grid; grid-template: 100vh / 76px minmax(0, 1fr); }
</style>
