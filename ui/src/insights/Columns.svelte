<!-- A stacked column for each day. Screen readers get the same numbers as a table. -->
<script lang="ts" module>
  export interface Series {
    name: string;
    colour: string;
    values: number[];
  }
</script>

<script lang="ts">
  interface Props {
    title: string;
    labels: string[];
    series: Series[];
    empty: string;
    /** Whether the values can be summed, for the legend. */
    adds?: boolean;
    format?: (value: number) => string;
  }
  let { title, labels, series, empty, adds = true, format = (value) => value.toLocaleString() }: Props = $props();
  const sum = (values: number[]) => values.reduce((all, value) => all + value, 0);
  const highest = $derived(Math.max(...labels.map((_, n) => sum(series.map(({ values }) => values[n] ?? 0)))));
  const describe = (n: number) => [labels[n], ...series.map(({ name, values }) => `${name}: ${format(values[n] ?? 0)}`)].join("\n");
</script>

<section class="card stack" aria-label={title}>
  <h2>{title}</h2>
  {#if highest > 0}
    <div class="small quiet" aria-hidden="true">
      <span class="figure">{format(highest)}</span>
      <div class="plot">
        {#each labels as label, n (label)}
          <div class="day" title={describe(n)}>
            {#each series as { name, colour, values } (name)}
              {#if values[n]}<div style:background={colour} style:height="{(100 * values[n]) / highest}%"></div>{/if}
            {/each}
          </div>
        {/each}
      </div>
      <p class="row axis"><span>{labels[0]}</span><span>{labels[labels.length >> 1]}</span><span>Today</span></p>
    </div>
    {#if adds}
      <ul class="row wrap small">
        {#each series as { name, colour, values } (name)}
          <li class="row"><i style:background={colour}></i>{name} <span class="quiet figure">{format(sum(values))}</span></li>
        {/each}
      </ul>
    {/if}
    <div class="unseen">
      <table>
        <thead><tr><th>Day</th>{#each series as { name } (name)}<th>{name}</th>{/each}</tr></thead>
        <tbody>
          {#each labels as label, n (label)}
            <tr><th>{label}</th>{#each series as { name, values } (name)}<td>{format(values[n] ?? 0)}</td>{/each}</tr>
          {/each}
        </tbody>
      </table>
    </div>
  {:else}
    <p class="quiet empty">{empty}</p>
  {/if}
</section>

<style>
  section { position: relative; }
  .plot { border-bottom: 1px solid var(--edge); border-top: 1px dashed var(--line); display: flex; height: 128px; }
  .day { align-items: center; display: flex; flex: 1; flex-direction: column-reverse; }
  .day:hover { background: var(--side); }
  .day div { box-shadow: inset 0 1px var(--page); max-width: 40px; width: 72%; }
  .day div, i { opacity: 0.75; }
  .axis { justify-content: space-between; }
  ul { gap: 0 16px; }
  li { gap: 4px; }
  i { border-radius: 2px; height: 8px; width: 8px; }
  .empty { margin: auto; padding: 56px 0; }
</style>
