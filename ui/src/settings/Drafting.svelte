<!-- The settings for the voice, the drafting models and the thresholds. -->
<script lang="ts">
  import type { Preferences, Thresholds } from "../lib/types";
  import { app } from "../state/app.svelte";
  import Field from "./Field.svelte";

  let { values = $bindable(), defaults }: { values: Preferences; defaults: Preferences } = $props();
  const installed = $derived((app.status?.models ?? []).filter(({ role }) => role === "drafter" || role === "spare").map(({ name }) => name));
  const drafters = $derived([...new Set([...installed, values.drafting.model, values.drafting.larger_model])].filter(Boolean));
  const lines: [keyof Thresholds, string, string][] = [
    ["ready", "Ready from", "Higher means fewer ready drafts, and fewer wrong ones."],
    ["floor", "Confirm from", "Under this, a draft is held."],
    ["no_answer", "Hold from", "Under this, the FAQ is taken to have no answer."],
  ];
</script>

<h2>Drafting</h2>
<Field name="drafting.voice" label="Voice" hint="Own words are checked sentence by sentence, and take several times as long.">
  {#snippet children(id)}
    <select {id} bind:value={values.drafting.voice}>
      <option value="quote">Quote the FAQ word for word</option><option value="own_words">Put it in own words</option>
    </select>
  {/snippet}
</Field>
<Field name="drafting.model" label="Model" hint="Install others with the command deskhand models add.">
  {#snippet children(id)}
    <select {id} bind:value={values.drafting.model}>{#each drafters as name (name)}<option>{name}</option>{/each}</select>
  {/snippet}
</Field>
<Field name="drafting.larger_model" label="Larger model" hint="For redrafting one ticket, with the key L.">
  {#snippet children(id)}
    <select {id} bind:value={values.drafting.larger_model} onchange={(event) => (values.drafting.redraft_uncertain &&= event.currentTarget.value !== "")}>
      <option value="">None</option>{#each drafters as name (name)}<option>{name}</option>{/each}
    </select>
  {/snippet}
</Field>
{#if values.drafting.larger_model}
  <Field name="drafting.redraft_uncertain" label="Redraft uncertain tickets with it">
    {#snippet children(id)}<input {id} type="checkbox" bind:checked={values.drafting.redraft_uncertain} />{/snippet}
  </Field>
{/if}

<h2>Thresholds of confidence</h2>
{#each lines as [key, label, hint] (key)}
  <Field name="thresholds.{key}" {label} {hint}>
    {#snippet children(id)}
      <p class="row">
        <input {id} type="number" min="0" max="1" step="any" required bind:value={values.thresholds[key]} />
        <span class="small quiet">From 0 to 1. The default is {defaults.thresholds[key]}.</span>
      </p>
    {/snippet}
  </Field>
{/each}

<style>
  [type="number"] { width: 96px; }
</style>
