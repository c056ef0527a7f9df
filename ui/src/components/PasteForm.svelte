<!-- Where a customer's message or thread is pasted. -->
<script lang="ts">
  import { focus, submitOnCtrlEnter } from "../lib/keys";
  import type { Message } from "../lib/types";
  import { Task } from "../state/task.svelte";
  import Key from "./Key.svelte";
  import Problem from "./Problem.svelte";

  interface Props {
    customer: Message;
    action: string;
    asksName?: boolean;
    submit: () => Promise<unknown>;
  }
  let { customer = $bindable(), action, asksName = true, submit }: Props = $props();
  const task = new Task();
</script>

<form class="stack" onsubmit={task.submits(submit)} {@attach submitOnCtrlEnter}>
  <textarea
    id="message"
    rows="9"
    aria-label="The customer's message"
    placeholder="Paste their message. A whole mail or chat thread is read as history."
    bind:value={customer.message}
    {@attach focus}
  ></textarea>
  <div class="row">
    {#if asksName}<input aria-label="The customer's name" placeholder="Their name (optional)" bind:value={customer.name} />{/if}
    <label class="row quiet"><input type="checkbox" bind:checked={customer.spoken} />Spoken transcript</label>
    <button class="button primary push" disabled={task.isBusy}>{action}<Key name="Ctrl+Enter" /></button>
  </div>
  <Problem {task} />
</form>

<style>
  form, div.row { gap: 16px; }
</style>
