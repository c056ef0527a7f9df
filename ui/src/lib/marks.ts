/** Cuts a source's text into the parts that the reply quotes, in order, and the parts between. */
export function markQuotes(text: string, quotes: string[]): { text: string; quoted: boolean }[] {
  const parts = [];
  let done = 0;
  for (const quote of quotes) {
    // The reply may number steps that the source ran together.
    const found = [quote, quote.replace(/^(\d+\.|-) /, "")].find((form) => text.includes(form, done));
    if (!found) continue;
    const start = text.indexOf(found, done);
    parts.push({ text: text.slice(done, start), quoted: false }, { text: found, quoted: true });
    done = start + found.length;
  }
  return [...parts, { text: text.slice(done), quoted: false }];
}
