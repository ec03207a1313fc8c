import { field, h } from "./dom.js";
import { recall, remember } from "./memory.js";

/** A field for the player's name, which this device offers again next time. */
export function nameField() {
  const value = recall("name") ?? "";
  const input = h("input", { name: "name", value, autocomplete: "nickname", maxlength: 24 });
  const read = () => {
    const name = input.value.trim();
    remember("name", name);
    return name || undefined;
  };
  return { label: field("Your name", input), read };
}
