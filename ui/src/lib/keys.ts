/** Is this Ctrl, or Command on a Mac, with the given key? */
export function isShortcut(event: KeyboardEvent, key: string): boolean {
  return (event.ctrlKey || event.metaKey) && event.key === key && !event.repeat;
}
