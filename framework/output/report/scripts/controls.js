// Boxes and menus that are tied to a key of the state.
import { html } from "./dom.js";

export function textBox(state, key, attributes) {
  const box = html("input", {
    autocomplete: "off",
    spellcheck: "false",
    input: () => state.set(key, box.value, { typed: true }),
    change: () => state.set(key, box.value),
    ...attributes,
  });
  state.watch(() => {
    if (box.value !== state.get(key)) box.value = state.get(key);
  });
  return box;
}

export function labelled(label, ...controls) {
  return html("label", {}, html("span", {}, label), controls);
}

export function numberBox(state, key, label, placeholder) {
  return labelled(label, textBox(state, key, { type: "number", min: 0, step: "any", placeholder }));
}

/** The choices are pairs of a value and its text. The value "" is the default. */
export function menu(state, key, label, choices) {
  const options = choices.map(([value, text]) => html("option", { value }, text));
  const select = html("select", { autocomplete: "off", change: () => state.set(key, select.value) }, options);
  state.watch(() => {
    select.value = state.get(key);
  });
  return labelled(label, select);
}

/** Returns a box for the least probability, and the test that a row passes it. */
export function probabilityFilter(state, result) {
  return {
    control: result.has("probability") && numberBox(state, "probability", "Probability from, %", "0"),
    test(tested = result) {
      const least = Number(state.get("probability")) / 100;
      return (row) => !least || tested.value("probability", row) >= least;
    },
  };
}
