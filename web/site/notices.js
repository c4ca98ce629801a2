// What the page itself has to say, over the table.

const notices = new Map();

export function dismiss(name) {
  notices.get(name)?.remove();
  notices.delete(name);
}

/** `role` is "alert" or "status". `actions` has what each button does, by its label. */
export function notify(name, role, words, actions) {
  dismiss(name);
  const notice = document.createElement("div");
  notice.setAttribute("role", role);
  notice.append(Object.assign(document.createElement("p"), { textContent: words }));
  for (const [label, act] of Object.entries({ ...actions, Dismiss: () => dismiss(name) })) {
    const onclick = () => {
      act();
      document.getElementById("table").focus();
    };
    notice.append(Object.assign(document.createElement("button"), { textContent: label, onclick }));
  }
  document.getElementById("notices").append(notice);
  notices.set(name, notice);
}

export function tellOfACrash(cause) {
  console.error(cause);
  if (notices.has("crash")) return;
  const words = `Galloper has stopped. Reload, and continue from the last autosave. (${cause})`;
  notify("crash", "alert", words, { Reload: () => location.reload() });
}
