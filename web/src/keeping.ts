// Whether the browser has promised not to clear what is stored, and how to get that promise.
import { Store } from "./store";

export const isKept = new Store(false);
/** Set where the browser lets a button install the page. */
export const install = new Store<(() => void) | null>(null);

const storage: StorageManager | undefined = navigator.storage; // absent without HTTPS
const note = (answer?: Promise<boolean>) =>
  answer?.then(
    (isGranted) => isKept.set(isGranted),
    () => isKept.set(false),
  );

export const askToKeep = () => void note(storage?.persist?.());
export const isInstalled = () => matchMedia("(display-mode: standalone)").matches;

note(storage?.persisted?.());

addEventListener("beforeinstallprompt", (offer) => {
  install.set(() => {
    (offer as Event & { prompt(): void }).prompt();
    install.set(null); // an offer serves once
  });
});
addEventListener("appinstalled", askToKeep);
