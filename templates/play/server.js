// The connection. `state` holds the latest of each part that the server has sent.
const RETRY_MS = 700;
const LONGEST_RETRY_MS = 4000;

export const state = { room: null, table: null, lines: [], panel: {}, log: null, review: null, trouble: "" };

let socket = null;

export function send(wish, details = {}) {
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify({ do: wish, ...details }));
}

export function connect(onChange, onEvent, wait = RETRY_MS) {
  const address = new URL("socket", location.href);
  address.protocol = address.protocol.replace("http", "ws");
  socket = new WebSocket(address);
  socket.onmessage = ({ data }) => {
    const message = JSON.parse(data);
    wait = RETRY_MS;
    if (Object.keys(message).some((part) => part in state)) {
      Object.assign(state, message, { trouble: "" });
      onChange(message);
    } else {
      onEvent(message);
    }
  };
  socket.onclose = ({ reason }) => {
    state.trouble = `${reason || "The connection is lost."} Trying again…`;
    onChange({});
    setTimeout(() => connect(onChange, onEvent, Math.min(wait * 1.3, LONGEST_RETRY_MS)), wait);
  };
}

export const pictureLink = (name, size = "large") => `picture/${size}/${name}`;

export const hasSeat = () => state.room.own.includes(state.room.showing) && !state.review;
