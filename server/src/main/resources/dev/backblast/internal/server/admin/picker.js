// The choice of a room, which lives in the page's address as #room=NAME.

import { byId, setText } from "./dom.js";

const select = byId("rooms");

// The room that the address names, or "" for any.
export const wantedRoom = () => new URLSearchParams(location.hash.slice(1)).get("room") ?? "";

select.addEventListener("change", () => (location.hash = new URLSearchParams({ room: select.value })));

// Options are changed in place, and the selection only when it must, so that an open list stays open.
export function showRooms(rooms, shownName) {
  const options = rooms.map(({ name, players }) => ({ value: name, text: `${name} (${players})` }));
  if (shownName === undefined) options.unshift({ value: "", text: rooms.length ? "Choose a room" : "None" });
  select.length = options.length;
  select.disabled = rooms.length === 0;
  options.forEach(({ value, text }, i) => {
    select[i].value = value;
    setText(select[i], text);
  });
  if (select.value !== (shownName ?? "")) select.value = shownName ?? "";
}
