<!-- Searches the FAQ, and inserts a passage into the open reply, where it is cited like any quotation. -->
<script lang="ts">
  import Dialog from "../components/Dialog.svelte";
  import Picker from "../components/Picker.svelte";
  import Problem from "../components/Problem.svelte";
  import { api, asError } from "../lib/api";
  import { coalesce } from "../lib/coalesce";
  import type { Found } from "../lib/types";
  import { app } from "../state/app.svelte";
  import { Task } from "../state/task.svelte";
  import type { Work } from "../state/work.svelte";

  let { work }: { work: Work | null } = $props();
  const SEARCH_DELAY_MS = 200;
  let query = $state("");
  let result = $state.raw({ query: "", found: [] as Found[], error: "" });
  const items = $derived(result.found.flatMap((found) => found.passages.map((passage) => ({ ...found, passage }))));
  const target = $derived(work?.isDone ? null : work);
  const isStale = $derived(result.query !== query);
  const empty = $derived(isStale ? "Searching…" : result.error || (query.trim() ? "Nothing was found. Try other words." : "Ask as a customer would, or type a few words."));

  const search = coalesce(async () => {
    const asked = query;
    try {
      result = { query: asked, found: asked.trim() ? await api.lookUp(asked) : [], error: "" };
    } catch (thrown) {
      result = { query: asked, found: [], error: asError(thrown).message };
    }
  });
  $effect(() => {
    const timer = setTimeout(search, query ? SEARCH_DELAY_MS : 0);
    return () => clearTimeout(timer);
  });

  const task = new Task();
  async function insert({ entry, passage, internal }: (typeof items)[number]) {
    if (!target || internal || isStale) return;
    await target.act({ kind: "cite", entry });
    target.pen?.insert(passage);
    app.dialog = null;
  }
</script>

<Dialog title="Search the FAQ" width={680}>
  <Picker label="What do you need?" bind:query {items} {empty} pick={(item) => task.run(() => insert(item))}>
    {#snippet row({ title, passage, internal }, isActive)}
      <p class="row">
        <strong class="one-line">{title}</strong>
        <span class="push small quiet hint">{internal ? "Internal, and cannot be inserted" : isStale ? "Searching…" : isActive && target ? "Enter inserts this" : ""}</span>
      </p>
      <p class={["passage quiet", isActive ? "verbatim" : "one-line"]}>{passage}</p>
    {/snippet}
  </Picker>
  <Problem {task} />
</Dialog>

<style>
  .passage { font-size: var(--dense); }
  .hint { flex: none; }
</style>
