// What the page has to pass on to the program, which sleeps until there is something.

const requests = [];
export let wake = () => {};

export function wakeWith(waker) {
  wake = waker;
}

export function request(what) {
  requests.push(JSON.stringify(what));
  wake();
}

export const takeRequests = () => requests.splice(0);
