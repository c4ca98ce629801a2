// Background work and alarms.

const tasks = [];
// A timer would be held back, and in a hidden tab would run only once a second.
const { port1, port2 } = new MessageChannel();
port1.onmessage = () => tasks.shift()();

export function soon(task) {
  tasks.push(task);
  port2.postMessage(null);
}

/** A longer delay would overflow the browser's timer, and ring at once. */
const LONGEST_DELAY = 2 ** 31 - 1;
const alarms = [];

export const newAlarm = (ring) => alarms.push({ ring }) - 1;

export function setAlarm(number, milliseconds) {
  const alarm = alarms[number];
  clearTimeout(alarm.timer);
  alarm.timer = setTimeout(alarm.ring, Math.min(milliseconds, LONGEST_DELAY));
}
