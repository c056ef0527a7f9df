<!-- The start of a table whose columns have no usual names, for the user to say which is which. -->
<script lang="ts">
  import { untrack } from "svelte";
  import type { Columns, Preview } from "../lib/types";

  let { table, change }: { table: Preview; change: (columns: Columns) => void } = $props();
  const names = { question: "Question", answer: "Answer", examples: "Examples", url: "Link", tags: "Tags", internal: "Internal", id: "Id" };
  const rows = untrack(() => table.rows);
  const columns = Array.from({ length: Math.max(0, ...rows.map((row) => row.length)) }, (_, n) => rows.map((row) => row[n] ?? ""));

  /** Questions have question marks, and answers are long. */
  function guess(): string[] {
    const best = (weigh: (cell: string) => number, but = -1) => {
      const weights = columns.map((cells, n) => (n === but ? -1 : cells.reduce((sum, cell) => sum + weigh(cell), 0)));
      return weights.indexOf(Math.max(...weights));
    };
    const question = best((cell) => Number(cell.endsWith("?")));
    const answer = best((cell) => cell.length, question);
    return columns.map((_, n) => (n === question ? "question" : n === answer ? "answer" : ""));
  }
  let fields = $state(guess());
  let hasHeader = $state(!rows[0]?.some((cell) => cell.length > 40 || /\w \w.* \w.*\?$/.test(cell)));

  $effect(() => {
    const chosen = fields.map((field, n) => [field, `${n + 1}`]).filter(([field]) => field);
    change({ fields: Object.fromEntries(chosen), has_no_header: !hasHeader });
  });
  const take = (n: number, field: string) => (fields = fields.map((other, m) => (m === n ? field : other === field ? "" : other)));
</script>

<p role="alert">{columns.length ? `Which column of ${table.file} holds the questions, and which the answers?` : `${table.file} has no row with a question and an answer in columns of their own.`}</p>
{#if columns.length}
  <div class="sheet">
    <table id="columns" class="small">
      <thead>
        <tr>
          {#each fields as field, n (n)}
            <th>
              <select aria-label="Column {n + 1}" value={field} onchange={(event) => take(n, event.currentTarget.value)}>
                <option value="">Leave out</option>
                {#each Object.entries(names) as [value, name] (value)}<option {value}>{name}</option>{/each}
              </select>
            </th>
          {/each}
        </tr>
      </thead>
      <tbody>
        {#each rows as row, n (n)}
          <tr class={{ header: hasHeader && n === 0 }}>{#each fields as field, m (m)}<td class={["one-line", { quiet: !field }]}>{row[m]}</td>{/each}</tr>
        {/each}
      </tbody>
    </table>
  </div>
  <label class="row"><input type="checkbox" bind:checked={hasHeader} />The first row names the columns</label>
{/if}

<style>
  .sheet { overflow-x: auto; }
  table { border-collapse: collapse; width: 100%; }
  th { font-weight: 400; padding: 0 8px 8px 0; text-align: left; }
  td { border-top: 1px solid var(--line); max-width: 240px; padding: 4px 8px 4px 0; }
  .header { font-weight: 600; }
</style>
