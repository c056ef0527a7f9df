<!-- Every setting, on one page with one Save. -->
<script lang="ts">
  import { onMount } from "svelte";
  import CommandButton from "../components/CommandButton.svelte";
  import Key from "../components/Key.svelte";
  import Problem from "../components/Problem.svelte";
  import { submitOnCtrlEnter } from "../lib/keys";
  import { counted } from "../lib/words";
  import Models from "../setup/Models.svelte";
  import { app } from "../state/app.svelte";
  import { Task } from "../state/task.svelte";
  import Drafting from "./Drafting.svelte";
  import Field from "./Field.svelte";
  import { editing } from "./form.svelte";
  import Masking from "./Masking.svelte";
  import Replies from "./Replies.svelte";
  import Triage from "./Triage.svelte";

  const task = new Task();
  onMount(() => void (editing.isChanged || task.run(() => editing.load())));
  const save = () => editing.save().then(() => app.say("Saved. Drafts that are already written stay as they are."));
</script>

<main tabindex="-1" {@attach submitOnCtrlEnter}>
  <div class="page">
    <div class="column">
      <header>
        <h1>Settings</h1>
        {#if editing.form?.locked.length}<p class="small quiet">Your team's policy is in {editing.form.policy}.</p>{/if}
      </header>
      {#if editing.values && editing.form}
        <form id="settings" onsubmit={task.submits(save)}>
          <Replies bind:replies={editing.values.replies} />
          <Drafting bind:values={editing.values} defaults={editing.form.defaults} />
          <Triage bind:triage={editing.values.triage} builtIn={editing.form.given_rules} />
          <Masking bind:privacy={editing.values.privacy} />
          <h2>This window</h2>
          <Field name="window.theme" label="Theme">
            {#snippet children(id)}
              {#if editing.values}
                <select {id} bind:value={editing.values.window.theme}>
                  <option value="system">Follow the system</option><option value="light">Light</option><option value="dark">Dark</option>
                </select>
              {/if}
            {/snippet}
          </Field>
          <Field name="window.shortcut" label="Quick draft shortcut" hint="From any program, it brings the clipboard here. Leave it empty for none.">
            {#snippet children(id)}
              {#if editing.values}<input {id} bind:value={editing.values.window.shortcut} />{/if}
              {#if app.problems.shortcut}<p class="small error">{app.problems.shortcut}</p>{/if}
            {/snippet}
          </Field>
        </form>
      {/if}
      <section class="stack" aria-label="FAQ">
        <h2>FAQ</h2>
        <p class="row">
          <span class="fill">{app.status?.desk?.is_sample ? "The sample has" : "Yours has"} {counted(app.status?.desk?.entries ?? 0, "entry", "entries")}.</span>
          <CommandButton id="sample" /><CommandButton id="own" /><CommandButton id="import" />
        </p>
      </section>
      <section class="stack" aria-label="Installed models"><h2>Installed models</h2><Models /></section>
    </div>
  </div>
  {#if editing.isChanged || task.error}
    <footer class="row">
      <div class="fill">{#if task.error}<Problem {task} />{:else}<span class="quiet">You have unsaved changes.</span>{/if}</div>
      <button class="button" onclick={() => task.run(() => editing.load())}>Discard</button>
      <button class="button primary" form="settings">Save<Key name="Ctrl+Enter" /></button>
    </footer>
  {/if}
</main>

<style>
  main { display: grid; grid-template-rows: minmax(0, 1fr) auto; }
  .column { max-width: 800px; }
  form :global(h2) { margin-bottom: 8px; }
  form :global(h2:not(:first-child)) { margin-top: 24px; }
  footer { background: var(--side); border-top: 1px solid var(--line); padding: 12px max(32px, 50% - 400px); }
</style>
