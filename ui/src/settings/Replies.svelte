<!-- The settings for how a reply opens, closes and cites, and the saved replies. -->
<script lang="ts">
  import Trash from "@lucide/svelte/icons/trash-2";
  import type { Stationery } from "../lib/types";
  import Field from "./Field.svelte";

  let { replies = $bindable() }: { replies: Stationery } = $props();
  const field = (name: string) => `{{${name}}}`;
</script>

<h2>Replies</h2>
<Field name="replies.name" label="Your name" hint="It stands for {field('agent')} below.">
  {#snippet children(id)}<input {id} bind:value={replies.name} />{/snippet}
</Field>
<Field name="replies.greeting" label="Greeting" hint="{field('name')} is the customer's first name.">
  {#snippet children(id)}<input {id} bind:value={replies.greeting} />{/snippet}
</Field>
<Field name="replies.greeting_without_name" label="Greeting with no name" hint="When it is not known, or was already used.">
  {#snippet children(id)}<input {id} bind:value={replies.greeting_without_name} />{/snippet}
</Field>
<Field name="replies.signature" label="Signature">
  {#snippet children(id)}<textarea {id} rows="3" bind:value={replies.signature}></textarea>{/snippet}
</Field>
<Field name="replies.citations" label="Citation style" hint="Added when a reply is copied.">
  {#snippet children(id)}
    <select {id} bind:value={replies.citations}>
      <option value="links">“Read more” links</option>
      <option value="numbered">Numbers, and a list of sources</option>
      <option value="none">None</option>
    </select>
  {/snippet}
</Field>
<Field name="replies.saved" label="Saved replies" hint="Type / in the composer. Any word in double braces, such as {field('day')}, is a field to fill in." many>
  {#each replies.saved as saved, n (saved)}
    <div class="stack saved">
      <div class="row">
        <input class="fill" aria-label="Name of saved reply {n + 1}" placeholder="Name" required bind:value={saved.name} />
        <button type="button" class="button plain icon" aria-label="Remove saved reply {n + 1}" onclick={() => replies.saved.splice(n, 1)}><Trash size={16} /></button>
      </div>
      <textarea rows="2" aria-label="Text of saved reply {n + 1}" required bind:value={saved.text}></textarea>
    </div>
  {/each}
  <p><button type="button" class="button" onclick={() => replies.saved.push({ name: "", text: "" })}>Add a saved reply</button></p>
</Field>

<style>
  .saved { gap: 4px; margin-bottom: 8px; }
</style>
