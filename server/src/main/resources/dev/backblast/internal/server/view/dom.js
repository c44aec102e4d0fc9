// Names and chat come from players, so they enter a page only as text.

// `element("td", { className: "bad" }, name)`. A child that is not a node becomes text.
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export const byId = (id) => document.getElementById(id);

// Leaves equal text alone, so that a selection in it lasts and a screen reader does not repeat it.
export function setText(target, text) {
  if (target.textContent !== String(text)) target.textContent = text;
}

// The data of a page that OfflinePage wrote. A served page has none.
export function embeddedData() {
  const holder = byId("embedded-data");
  return holder ? JSON.parse(holder.textContent) : undefined;
}

// A name from the schema, as words.
export const titleOf = (identifier) => identifier.replaceAll("_", " ");

// A field's value, as the word that the game has given it, if it has.
export const inWords = ({ words, min }, value) => words?.[value - min] ?? value;

// Fills a <dl class="fields"> from an object of values, such as the room-wide fields.
export function showFields(list, values) {
  const entries = Object.entries(values);
  if (list.children.length !== entries.length) {
    list.replaceChildren(...entries.map(() => element("div", {}, element("dt"), element("dd"))));
  }
  entries.forEach(([name, value], i) => {
    setText(list.children[i].firstChild, titleOf(name));
    setText(list.children[i].lastChild, value);
  });
}
