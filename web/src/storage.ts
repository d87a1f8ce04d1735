// What is kept on this device. Every read goes to the storage, which another tab may have changed.
import { Store, useStore } from "./store";

const PREFIX = "pushluck.";
/** What the browser would not take, so that play can go on until the tab closes. */
const unsaved = new Map<string, string>();

/** Is set after each change, to whether another tab made it. */
export const changes = new Store(false);
export const isSaving = new Store(true);

function attempt<T>(use: () => T) {
  try {
    return use();
  } catch {
    return undefined; // storage is full or forbidden, or its text is not ours
  }
}

export function read<T>(key: string): T | undefined {
  const text = unsaved.get(key) ?? attempt(() => localStorage.getItem(PREFIX + key));
  return attempt(() => JSON.parse(text ?? "")) ?? undefined;
}

export function write(key: string, value: unknown) {
  unsaved.set(key, JSON.stringify(value ?? null));
  for (const [name, text] of unsaved) {
    attempt(() => {
      if (text === "null") localStorage.removeItem(PREFIX + name);
      else localStorage.setItem(PREFIX + name, text);
      unsaved.delete(name);
    });
  }
  isSaving.set(unsaved.size === 0);
  changes.set(false);
}

const forTab = new Map<string, unknown>();

/** What belongs to this tab alone. It outlives a reload, where the browser allows. */
export function readForTab<T>(key: string): T | undefined {
  return forTab.get(key) ?? attempt(() => JSON.parse(sessionStorage.getItem(PREFIX + key) ?? ""));
}

export function writeForTab(key: string, value: unknown) {
  forTab.set(key, value);
  attempt(() => sessionStorage.setItem(PREFIX + key, JSON.stringify(value)));
}

export function keys(start: string) {
  const stored = attempt(() => Object.keys(localStorage)) ?? [];
  const ours = stored
    .filter((key) => key.startsWith(PREFIX))
    .map((key) => key.slice(PREFIX.length));
  return [...new Set([...ours, ...unsaved.keys()])].filter((key) => key.startsWith(start));
}

export function useStored<T>(key: string, initial: T) {
  useStore(changes);
  const get = () => ({ ...initial, ...read<T>(key) });
  return [get(), (change: Partial<T>) => write(key, { ...get(), ...change })] as const;
}

addEventListener("storage", () => changes.set(true));
// A tab that was frozen, or kept for the Back button, has missed those events.
document.addEventListener("visibilitychange", () => changes.set(true));
