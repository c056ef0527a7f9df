<!-- The reply: edited, checked as it is typed, approved and copied. -->
<script lang="ts">
  import { untrack } from "svelte";
  import CommandButton from "../components/CommandButton.svelte";
  import { Composer } from "../editor/composer";
  import "../editor/editor.css";
  import { isLoud, markNames } from "../lib/marks";
  import type { Mark } from "../lib/types";
  import type { Work } from "../state/work.svelte";

  let { work }: { work: Work } = $props();
  const loud = $derived(work.sentences.filter(isLoud));
  const present = $derived((Object.keys(markNames) as Mark[]).filter((mark) => work.sentences.some((it) => it.mark === mark)));

  function mount(parent: HTMLElement) {
    const own = work;
    const composer = untrack(() => new Composer(parent, own));
    $effect(() => {
      const [reply, isAgents] = [own.reply, own.edit !== null];
      untrack(() => composer.show(reply, isAgents));
    });
    $effect(() => composer.mark(own.proofread));
    $effect(() => composer.setLocked(own.isApproved));
    return () => composer.destroy();
  }
</script>

<section class="stack" aria-label="Composer">
  {#if work.hasUnseenDraft && work.isEdited && !work.isDone}
    <p id="kept" class="small" role="status">There is a new draft, but your own words were kept.</p>
  {:else if work.isGap && !work.reply && !work.isDrafting}
    <p class="small quiet">The nearest entry's draft is on offer below, but it may not answer.</p>
  {/if}
  <div class={["editor", { streaming: work.isDrafting && work.edit === null }]} {@attach mount}></div>
  <p class="unseen" role="status">{work.pointed ? markNames[work.pointed.mark] : ""}</p>
  <p class="unseen" role="status">{loud.map(({ mark }) => markNames[mark]).join(", ")}</p>
  <div>
    {#if loud.length}
      <ul id="flags" class="small">
        {#each loud.slice(0, 3) as sentence, n (n)}
          <li class={sentence.mark}>
            <p class="one-line"><strong>{markNames[sentence.mark]}:</strong> “{sentence.text}”</p>
            <p>{sentence.mark === "contradicts" ? `The FAQ says: “${sentence.basis?.text}”` : sentence.problem}</p>
          </li>
        {/each}
        {#if loud.length > 3}<li>{loud.length - 3} more are marked above.</li>{/if}
      </ul>
    {/if}
  </div>
  <p id="legend" class="row small quiet">
    {#each present as mark (mark)}<span class={["mark", mark, { pointed: work.pointed?.mark === mark }]}>{markNames[mark]}</span>{/each}
    {#if work.proofread?.footer}<span class="push one-line" title={work.proofread.footer}>Citations are added when copied</span>{/if}
  </p>
  <footer class="row wrap">
    {#if !work.hasUnseenDraft}<CommandButton id="use-draft" plain />{/if}
    <CommandButton id="voice" plain />
    <span class="push"><CommandButton id="approve" stays /></span>
  </footer>
</section>

<style>
  section { flex: 1 0 0; gap: 0; min-height: 240px; padding: 8px 16px 12px; }
  section > :first-child:is(p) { margin-bottom: 4px; }
  .editor { flex: 1 0 0; min-height: 96px; }
  #kept { color: var(--warn); font-weight: 600; }
  .streaming { color: var(--quiet); }
  #flags li { --flag: var(--bad); border-left: 2px solid var(--flag); margin-top: 8px; padding-left: 8px; }
  #flags .unsupported { --flag: var(--warn); }
  strong { color: var(--flag); }
  #legend { flex: none; gap: 12px; height: 32px; overflow: hidden; white-space: nowrap; }
  .pointed { color: var(--text); font-weight: 600; }
  footer { gap: 4px; }
</style>
