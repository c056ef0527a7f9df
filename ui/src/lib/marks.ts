// What each mark on a sentence is called, and where sentences stand in a text.
import type { Mark, Reviewed } from "./types";

export const markNames: Record<Mark, string> = {
  quoted: "Quoted",
  reworded: "Reworded",
  courtesy: "Courtesy",
  own: "Your own statement",
  unsupported: "Unsupported",
  contradicts: "Contradicts the FAQ",
  blocked: "Cannot go out",
};

export const isLoud = ({ mark }: Reviewed): boolean => ["unsupported", "contradicts", "blocked"].includes(mark);

export interface Placed {
  from: number;
  to: number;
  sentence: Reviewed;
}

export function placeInReply(reply: string, sentences: Reviewed[]): Placed[] {
  let to = 0;
  return sentences.map((sentence) => {
    const from = reply.indexOf(sentence.text, to);
    to = from + sentence.text.length;
    return { from, to, sentence };
  });
}

/** Cuts a source's text into the parts that the sentences rest on, and the parts between. */
export function cutSource(text: string, sentences: Reviewed[]): { text: string; sentences: Reviewed[] }[] {
  const found: Placed[] = [];
  for (const sentence of sentences) {
    // The check pays no heed to spacing or letter case, and so neither does this.
    const words = sentence.basis?.text.match(/[\p{L}\p{N}]+|\S/gu)?.map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
    const matches = words ? [...text.matchAll(new RegExp(words.join("\\s*"), "gi"))] : [];
    const match = matches.find(({ index }) => index >= (found.at(-1)?.to ?? 0)) ?? matches[0];
    if (match) found.push({ from: match.index, to: match.index + match[0].length, sentence });
  }
  const cuts = [...new Set([0, text.length, ...found.flatMap(({ from, to }) => [from, to])])].sort((a, b) => a - b);
  return cuts.slice(0, -1).map((start, n) => ({
    text: text.slice(start, cuts[n + 1]),
    sentences: found.filter(({ from, to }) => from <= start && start < to).map(({ sentence }) => sentence),
  }));
}
