// Installs the site for offline use, and notices a newer one.
import { Store } from "./store";

/** Set when a newer version is on the device: call it to switch. */
export const update = new Store<(() => void) | null>(null);

export async function keepOffline() {
  const workers = navigator.serviceWorker; // absent unless the page came over HTTPS or from localhost
  const registration = await workers?.register("offline.js").catch(() => undefined);
  if (!registration) return;
  const offer = () => {
    if (!registration.waiting || !registration.active) return;
    update.set(() => {
      if (!registration.waiting) return location.reload(); // another tab has switched
      workers.addEventListener("controllerchange", () => location.reload());
      registration.waiting.postMessage("take over");
    });
  };
  const watch = () => registration.installing?.addEventListener("statechange", offer);
  registration.addEventListener("updatefound", watch);
  watch();
  offer();
}
