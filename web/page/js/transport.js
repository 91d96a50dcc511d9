// The way to `filotto gui`: one socket, whose closing ends the tab's search. The static site replaces this file.

/** @import { Listener, Transport } from "./types.js" */

const RETRY_MS = 500;

/**
 * @param {Listener} listener
 * @returns {Transport}
 */
export function connect(listener) {
  /** @type {WebSocket} */
  let socket;
  const open = () => {
    socket = new WebSocket(`ws://${location.host}/socket`);
    socket.onopen = () => {
      listener.connected(true);
      // Every call carries its own position, so a server that was restarted can answer it.
      for (const text of listener.unanswered()) socket.send(text);
    };
    socket.onmessage = ({ data }) => listener.receive(JSON.parse(data));
    socket.onclose = () => {
      listener.connected(false);
      setTimeout(open, RETRY_MS);
    };
  };
  open();
  /** @type {Transport["send"]} */
  const send = (_id, text) => socket.readyState === WebSocket.OPEN && socket.send(text);
  return { isNative: true, send, start: send, stop: () => send(0, JSON.stringify({ id: 0, host: { stop: {} } })) };
}
