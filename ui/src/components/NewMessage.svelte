<!-- Where a customer's message is pasted. -->
<script lang="ts">
  import { asError } from "../lib/api";
  import { isShortcut } from "../lib/keys";
  import type { Message, Ticket } from "../lib/types";

  interface Props {
    samples: Message[];
    customer: Message;
    follows: Ticket | null;
    startAfresh: () => void;
    submit: (customer: Message) => Promise<void>;
  }
  let { samples, customer = $bindable(), follows, startAfresh, submit }: Props = $props();
  let error = $state("");
  let busy = $state(false);

  async function send(message: Message) {
    if (busy || !message.message.trim()) return;
    busy = true;
    await submit(message).catch((thrown) => (error = asError(thrown).message));
    busy = false;
  }
</script>

<svelte:window onkeydown={(event) => isShortcut(event, "Enter") && send(customer)} />

<main>
  <div class="stack page">
    <h1>What did the customer write{follows ? " next" : ""}?</h1>
    {#if follows}
      <p class="row">
        <span class="quiet one-line">After “{follows.customer.message}”</span>
        <button class="button push" onclick={startAfresh}>Start a new conversation</button>
      </p>
    {/if}
    <textarea
      id="message"
      rows="7"
      aria-label="The customer's message"
      placeholder="Paste their message. Signatures and quoted mail are fine."
      bind:value={customer.message}
      {@attach (area) => area.focus()}
    ></textarea>
    <div class="row options">
      <input id="name" aria-label="The customer's name" placeholder="Their name (optional)" bind:value={customer.name} />
      <label class="row quiet"><input type="checkbox" bind:checked={customer.spoken} />Spoken transcript</label>
      <button id="draft" class="button primary push" disabled={!customer.message.trim()} onclick={() => send(customer)}>
        Draft a reply<kbd>Ctrl+Enter</kbd>
      </button>
    </div>
    {#if error}<p class="error" role="alert">This cannot be drafted: {error}.</p>{/if}
    {#if samples.length && !follows}
      <h2>Or try a message to Tern, a maker of espresso machines</h2>
      <ul>
        {#each samples as sample (sample.message)}
          <li><button class="sample one-line" onclick={() => send(sample)}>{sample.message}</button></li>
        {/each}
      </ul>
    {/if}
  </div>
</main>

<style>
  main { overflow-y: auto; padding: 56px 32px 32px; }
  .page { gap: 16px; margin: 0 auto; max-width: 720px; }
  .options { gap: 16px; }
  #name { height: 32px; }
  h2 { margin-top: 24px; }
  li { border-top: 1px solid var(--line); }
  .sample { border-radius: 0; display: block; padding: 8px 0; width: 100%; }
  .sample:hover { color: var(--accent); }
</style>
