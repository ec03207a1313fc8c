// A form for a game's options, made from their JSON Schema.

/** @import { Game, Schema } from "./types.js" */
import { capitalized, field, h } from "./dom.js";

const LONGEST_VALUE = 80;

/** @typedef {{control: HTMLElement, read: () => unknown}} Input */

/**
 * @param {Game} game
 * @param {Record<string, unknown>} [current] values to show in place of the defaults
 */
export function optionFields(game, current = {}) {
  const inputs = Object.entries(game.options.properties).map(([name, schema]) => {
    const { control, read } = input(schema, name in current ? current[name] : schema.default);
    control.setAttribute("name", name);
    const help = `${schema.description ?? ""}${schema.writeOnly ? " Players are told if set." : ""}`;
    const title = capitalized(name.replaceAll("_", " "));
    control.setAttribute("aria-label", title);
    control.setAttribute("aria-describedby", `help-${name}`);
    const label = field(title, control);
    label.append(h("small", { id: `help-${name}` }, help));
    return { name, label, read };
  });
  return {
    fields: inputs.map((each) => each.label),
    read: () => Object.fromEntries(inputs.map((each) => [each.name, each.read()])),
  };
}

/**
 * The options that are not as usual, in a sentence.
 * @param {Game} game
 * @param {Record<string, unknown>} current
 */
export function changedOptions(game, current) {
  const changed = Object.entries(game.options.properties).flatMap(([name, schema]) => {
    const value = current[name] ?? null;
    if (schema.writeOnly || JSON.stringify(value) === JSON.stringify(schema.default)) return [];
    if (JSON.stringify(value).length > LONGEST_VALUE) return `${name.replaceAll("_", " ")}: chosen`;
    const words = typeof value === "boolean" ? (value ? "yes" : "no") : [value ?? "none"].flat();
    return `${name.replaceAll("_", " ")}: ${[words].flat().join(", ")}`;
  });
  return changed.length ? `Options: ${changed.join("; ")}.` : "";
}

/**
 * @param {Schema} schema
 * @param {unknown} value
 * @returns {Input}
 */
function input(schema, value) {
  const types = [schema.type].flat();
  const optional = types.includes("null");
  if (schema.enum) return select(schema.enum, value);
  if (types[0] === "boolean") return optional ? select([null, true, false], value) : tick(value);
  if (types[0] === "array") return list(schema.items ?? { type: "string" }, value, optional);
  const numeric = types[0] === "integer" || types[0] === "number";
  const control = h("input", {
    type: numeric ? "number" : "text",
    step: types[0] === "number" && "any",
    min: schema.minimum,
    required: numeric && !optional,
    value: String(value ?? ""),
  });
  return { control, read: () => (optional && !control.value ? null : item(schema, control.value)) };
}

/**
 * @param {unknown[]} values
 * @param {unknown} value
 * @returns {Input}
 */
function select(values, value) {
  const options = values.map((each) =>
    h("option", { selected: each === value }, String(each ?? "none")),
  );
  const control = h("select", {}, ...options);
  return { control, read: () => values[control.selectedIndex] };
}

/**
 * @param {unknown} value
 * @returns {Input}
 */
function tick(value) {
  const control = h("input", { type: "checkbox", checked: value === true });
  return { control, read: () => control.checked };
}

/**
 * Free texts are written one to a line, and words or numbers with commas or spaces.
 * @param {Schema} items
 * @param {unknown} value
 * @param {boolean} optional
 * @returns {Input}
 */
function list(items, value, optional) {
  const nested = items.type === "array";
  const free = nested || (items.type === "string" && !items.enum);
  const text = Array.isArray(value) ? value.join(free ? "\n" : ", ") : "";
  const placeholder = free ? "One to a line" : "Separated by commas";
  const control = h("textarea", { rows: 2, placeholder, autocapitalize: "off" }, text);
  const read = () => {
    const parts = split(control.value, nested ? /\n/ : free ? /[\n,;/]/ : /[\s,;/]/);
    return optional && !parts.length ? null : parts.map((part) => item(items, part));
  };
  return { control, read };
}

/**
 * @param {string} text
 * @param {RegExp} separator
 */
function split(text, separator) {
  return text.split(separator).flatMap((part) => part.trim() || []);
}

/**
 * Text that does not fit its type is passed on, for the server to refuse by name.
 * @param {Schema} schema
 * @param {string} text
 * @returns {unknown}
 */
function item(schema, text) {
  const [type] = [schema.type].flat();
  const { items } = schema;
  if (items) return split(text, /[\s,]/).map((part) => item(items, part));
  const values = type === "boolean" ? [true, false] : schema.enum;
  if (values)
    return values.find((each) => String(each).toLowerCase() === text.toLowerCase()) ?? text;
  return type === "string" || Number.isNaN(Number(text)) ? text : Number(text);
}
