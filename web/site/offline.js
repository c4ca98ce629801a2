// Has the service worker keep the site, and offers a new version once one has been fetched.

import { notify } from "./notices.js";

function offer(worker) {
  const takeUp = () => {
    worker.addEventListener("statechange", () => worker.state === "activated" && location.reload());
    if (worker.state === "installed") worker.postMessage("take over");
    else location.reload();
  };
  const words = "A new version of Galloper is ready. Your battles and settings are kept.";
  notify("version", "status", words, { "Use it now": takeUp });
}

// A page that is not served over HTTPS, or from this computer, can have no service worker.
export async function workOffline() {
  const workers = navigator.serviceWorker;
  const registration = await workers?.register("worker.js").catch(console.warn);
  if (!registration) return;
  const watch = (worker) => {
    const check = () => worker.state === "installed" && registration.active && offer(worker);
    worker?.addEventListener("statechange", check);
    if (worker) check();
  };
  watch(registration.waiting ?? registration.installing);
  registration.addEventListener("updatefound", () => watch(registration.installing));
}
